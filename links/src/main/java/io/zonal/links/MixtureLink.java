package io.zonal.links;

import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.LabelLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Spec;
import io.zonal.toolkit.plugin.AbstractPlugin;
import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** One of two links, drawn anew for each row. Its defaults, with {@code decay=2}, trade samples against time. */
public final class MixtureLink extends AbstractPlugin<Link> implements LinkProvider {
    private static final Option<Spec> FIRST = Option.spec("first", "the usual link", "sign-pattern:k=10");
    private static final Option<Spec> SECOND = Option.spec("second", "the link that is mixed in", "sign-pattern:k=4");
    private static final Option<Optional<Double>> WEIGHT = Option.real(
                    "weight",
                    "the second link has the chance weight / d^decay; auto is 1/2, or 1 with a decay",
                    1,
                    0,
                    1)
            .orAuto();
    private static final Option<Double> DECAY =
            Option.real("decay", "how fast that chance falls with the dimension d", 0, 0, 12);

    private Catalogue catalogue;

    private record Mixture(Link first, Link second, double chance, double decay) implements Link {
        @Override
        public int rank() {
            return Math.max(first.rank(), second.rank());
        }

        @Override
        public int support() {
            return Math.max(rank(), Math.min(first.support(), second.support()));
        }

        @Override
        public Link inDimension(int dimension) {
            return new Mixture(
                    first.inDimension(dimension),
                    second.inDimension(dimension),
                    chance / Math.pow(dimension, decay),
                    0);
        }

        @Override
        public double sample(double[] indices, double radius, RandomGenerator random) {
            Link drawn = random.nextDouble() < chance ? second : first;
            return drawn.sample(Arrays.copyOf(indices, drawn.rank()), radius, random);
        }

        @Override
        public Optional<LabelLaw> law(double[] indices, double radius) {
            return first.law(Arrays.copyOf(indices, first.rank()), radius)
                    .flatMap(usual -> second.law(Arrays.copyOf(indices, second.rank()), radius)
                            .map(other -> new Laws.Mixed(usual, other, chance)));
        }
    }

    /** Describes the link. */
    public MixtureLink() {
        super("mixture", "one of two links on the same indices, drawn anew for each row", FIRST, SECOND, WEIGHT, DECAY);
    }

    /** Receives the other links. */
    @Inject
    public void setCatalogue(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    @Override
    public Link create(Options options) {
        double decay = options.get(DECAY);
        return new Mixture(
                catalogue.links().create(options.get(FIRST)),
                catalogue.links().create(options.get(SECOND)),
                options.get(WEIGHT).orElse(decay > 0 ? 1 : 0.5),
                decay);
    }
}
