package io.zonal.estimators.unfolding;

import io.zonal.api.core.Route;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import java.util.List;
import java.util.Optional;

/** Provides {@link TensorUnfolding}. */
public final class UnfoldingProvider extends CoreEstimatorProvider {
    private static final int LOWEST = 3;
    private static final Option<Integer> DEGREE =
            Option.integer("degree", "degree L of the harmonic", LOWEST, LOWEST, Unfolding.MAX_DEGREE);
    private static final Option<Optional<Integer>> SPLIT = Option.integer(
                    "split",
                    "a, to unfold as a x (L-a); auto is the most balanced that is affordable",
                    1,
                    1,
                    Unfolding.MAX_DEGREE / 2)
            .orAuto();
    private static final Option<Optional<Forms.Diagonal>> DIAGONAL = Option.choice(
                    "diagonal",
                    "the terms that pair a row with itself; auto removes them unless the split is even",
                    Forms.Diagonal.REMOVED)
            .orAuto();
    private static final Option<Optional<Route>> ROUTE = Option.choice(
                    "route", "how to compute; it changes time and memory, not the answer", Route.PACKED)
            .orAuto();

    private static final Option<Forms.Tensor> TENSOR = Option.choice(
            "tensor", "off-diagonal keeps only the entries whose indices all differ", Forms.Tensor.HARMONIC);

    private static final Option<List<Integer>> DEGREES = Option.integers(
            "degrees",
            "in place of the options above: a degree for each step, which conditions on the directions of those before",
            1,
            Unfolding.MAX_DEGREE);
    private static final Option<List<Integer>> DIRECTIONS = Option.integers(
            "directions", "how many each of those steps adds; by default, as many as stand out", 1, 100);

    /** Describes the estimator. */
    public UnfoldingProvider() {
        super(
                "unfolding",
                "the leading eigenvectors of a harmonic moment tensor, laid out as a matrix",
                Traits.of(Trait.EQUIVARIANT, Trait.AUTO_CANDIDATE, Trait.SAMPLE_OPTIMAL, Trait.TAKES_WEIGHTS)
                        .harmonicAt(LOWEST, Unfolding.MAX_DEGREE),
                DEGREE,
                SPLIT,
                DIAGONAL,
                ROUTE,
                TENSOR,
                DEGREES,
                DIRECTIONS);
    }

    /** A sequence has no one degree. */
    @Override
    public Traits traits(Options options) {
        return options.get(DEGREES).isEmpty() ? traits() : Traits.of(Trait.EQUIVARIANT, Trait.TAKES_WEIGHTS);
    }

    @Override
    public Estimator create(Options options) {
        if (!options.get(DEGREES).isEmpty() || !options.get(DIRECTIONS).isEmpty()) {
            return new SequentialUnfolding(options.get(DEGREES), options.get(DIRECTIONS), core());
        }
        return new TensorUnfolding(
                new Forms(
                        options.get(DEGREE),
                        options.get(SPLIT),
                        options.get(DIAGONAL),
                        options.get(ROUTE),
                        options.get(TENSOR)),
                core());
    }
}
