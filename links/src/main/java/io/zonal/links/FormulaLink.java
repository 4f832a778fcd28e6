package io.zonal.links;

import io.zonal.api.spi.LabelLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.plugin.AbstractPlugin;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A user's expression, plus noise. */
public final class FormulaLink extends AbstractPlugin<Link> implements LinkProvider {
    private static final Option<String> Y = Option.text(
            "y", "in the index g (or g1, g2, ...), the radius r, the dimension d and a standard normal draw eps", "g");

    private record Formula(ParsedFormula expression, double noise, int dimension) implements Link {
        @Override
        public int rank() {
            return expression.rank();
        }

        @Override
        public Link inDimension(int other) {
            return new Formula(expression, noise, other);
        }

        @Override
        public double sample(double[] indices, double radius, RandomGenerator random) {
            return expression.at(indices, radius, dimension, random.nextGaussian()) + noise * random.nextGaussian();
        }

        @Override
        public Optional<LabelLaw> law(double[] indices, double radius) {
            return expression.isRandom()
                    ? Optional.empty()
                    : Optional.of(new Laws.Normal(expression.at(indices, radius, dimension, 0), noise));
        }
    }

    /** Describes the link. */
    public FormulaLink() {
        super("formula", "your own expression, such as y=g1*tanh(g2)", Y, NoisyLink.NOISE);
    }

    @Override
    public Link create(Options options) {
        return new Formula(ExpressionParser.parse(options.get(Y)), options.get(NoisyLink.NOISE), 0);
    }
}
