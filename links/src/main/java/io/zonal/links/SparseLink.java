package io.zonal.links;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.LabelLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Spec;
import io.zonal.toolkit.plugin.AbstractPlugin;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Another link, whose true directions involve only a few predictors when rows are simulated. */
public final class SparseLink extends AbstractPlugin<Link> implements LinkProvider {
    private static final Option<Spec> LINK = Option.spec("link", "the link itself", "sign");
    private static final Option<Integer> NONZERO = Option.integer("nonzero", "predictors that matter", 10, 1, 100_000);

    private static final Option<Directions> DIRECTIONS = Option.choice(
            "directions", "mixed among those predictors, or one coordinate for each index", Directions.MIXED);

    private enum Directions {
        MIXED,
        COORDINATES
    }

    private Catalogue catalogue;

    private record Sparse(Link inner, int support, boolean isAlongCoordinates) implements Link {
        @Override
        public double sample(double[] indices, double radius, RandomGenerator random) {
            return inner.sample(indices, radius, random);
        }

        @Override
        public int rank() {
            return inner.rank();
        }

        @Override
        public Optional<LabelLaw> law(double[] indices, double radius) {
            return inner.law(indices, radius);
        }

        @Override
        public Link inDimension(int dimension) {
            return new Sparse(inner.inDimension(dimension), support, isAlongCoordinates);
        }
    }

    /** Describes the link. */
    public SparseLink() {
        super("sparse", "another link, on directions that involve only a few predictors", LINK, NONZERO, DIRECTIONS);
    }

    /** Receives the other links. */
    @Inject
    public void setCatalogue(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    @Override
    public Link create(Options options) {
        Link inner = catalogue.links().create(options.get(LINK));
        if (options.get(DIRECTIONS) == Directions.COORDINATES) {
            return new Sparse(inner, inner.rank(), true);
        }
        if (options.get(NONZERO) < inner.rank()) {
            throw new BadInputException(
                    "a link of rank " + inner.rank() + " needs at least that many predictors in 'nonzero'");
        }
        return new Sparse(inner, options.get(NONZERO), false);
    }
}
