package io.zonal.links.transformations;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.plugin.AbstractPlugin;
import io.zonal.toolkit.polynomials.Curve;
import io.zonal.toolkit.polynomials.Hermite;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** {@code T = zeta_k(y) beta_{k,l}(r)}: the part of the link's Hermite degree {@code k} in harmonic degree {@code l}. */
public final class HermiteTransformation extends AbstractPlugin<Transformation> implements TransformationProvider {
    private static final Option<Optional<Integer>> K = Option.integer(
                    "k",
                    "degree of the Hermite coefficient; auto is the lowest that reaches the degree in use",
                    1,
                    1,
                    Unfolding.MAX_DEGREE)
            .orAuto();

    private record Factored(Optional<Integer> chosen, double clip) implements Transformation {
        @Override
        public Transformed apply(Problem problem, int l) {
            KnownLink link = LinkLabels.link(problem);
            int k = chosen.orElseGet(() -> IntStream.iterate(l, n -> n <= Unfolding.MAX_DEGREE, n -> n + 2)
                    .filter(n -> link.hermite(n).energy() > 0)
                    .findFirst()
                    .orElse(l));
            if (k < l || (k - l) % 2 != 0) {
                throw new BadInputException("Hermite degree " + k + " has no part in harmonic degree " + l);
            }
            Transformed zeta = LinkLabels.hermite(problem, k, clip);
            Samples samples = zeta.samples();
            if (link.inputs().hidesRadius()) {
                return k == l ? zeta : Transformed.ofUnknownSign(samples);
            }
            Curve beta = Hermite.radialFactor(samples.dimension(), k, l);
            double norm = Math.sqrt(Hermite.radialEnergy(samples.dimension(), k, l));
            double limit = clip;
            Samples product = samples.withLabels(
                    samples.labelCount(),
                    (labels, radius, result) ->
                            Arrays.setAll(result, c -> LinkLabels.clipped(labels[c] * beta.at(radius) / norm, limit)));
            return link.inputs().isGaussian() ? zeta.withSamples(product) : Transformed.ofUnknownSign(product);
        }

        @Override
        public Transformed applyHermite(Problem problem, int degree) {
            Transformed zeta = LinkLabels.hermite(problem, chosen.orElse(degree), clip);
            return chosen.orElse(degree) == degree ? zeta : Transformed.ofUnknownSign(zeta.samples());
        }
    }

    /** Describes the transformation. */
    public HermiteTransformation() {
        super("hermite", "a Hermite coefficient of a known link, times its factor in the radius", K, LinkLabels.CLIP);
    }

    @Override
    public Traits traits() {
        return Traits.of(Trait.NEEDS_LINK);
    }

    @Override
    public Transformation create(Options options) {
        return new Factored(options.get(K), options.get(LinkLabels.CLIP));
    }
}
