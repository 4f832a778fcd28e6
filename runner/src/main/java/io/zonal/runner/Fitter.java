package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Table;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Traits;
import io.zonal.api.spi.Transformation;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** One fit: from a table, through standardised samples and an estimator, back to the user's units. */
final class Fitter {
    private static final int FEWEST_ROWS = 3;

    private final Core core;
    private final FitOptions options;
    private final Traits traits;
    private final Estimator estimator;
    private final Transformation transformation;
    private final Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
    private volatile boolean transformed;

    Fitter(Core core, Catalogue catalogue, FitOptions options) {
        this.core = core;
        this.options = options;
        this.traits = catalogue.estimators().named(options.estimator().name()).traits();
        this.estimator = catalogue.estimators().create(options.estimator());
        this.transformation =
                catalogue.transformations().create(options.transformation().orElse(Spec.parse("learned")));
        if (options.rank() > traits.highestRank()) {
            throw new BadInputException("'" + options.estimator().name() + "' reaches rank " + traits.highestRank()
                    + " at most, not " + options.rank());
        }
    }

    Fit fit(Table table) {
        warnings.addAll(table.warnings());
        Blocks<RawBlock> raw = table.blocks(core.storage());
        long rows =
                core.samples(raw, AffineMap.identity(table.features().size())).rows();
        if (rows < FEWEST_ROWS) {
            throw new BadInputException("a fit needs at least " + FEWEST_ROWS + " rows, not " + rows);
        }
        Standardiser.Result standard = new Standardiser(table.features(), rows, warnings::add)
                .choose(
                        options.whitening(),
                        traits,
                        () -> core.moments().ofPredictors(raw, table.features().size()));
        Estimate estimate = estimate(core.samples(raw, standard.map()).cached(), table.target())
                .withNote(standard.note());
        Matrix directions =
                Matrix.ofRows(Arrays.stream(estimate.subspace().basis().toArray())
                        .map(direction -> presentable(standard.map().toRawUnits(direction)))
                        .toArray(double[][]::new));
        return new Fit(options.estimator().toString(), table, rows, directions, estimate, warnings);
    }

    private Estimate estimate(Samples samples, String target) {
        int rank = options.rank();
        int dimension = samples.dimension();
        if (!(core.moments().ofLabels(samples).covariance().get(0, 0) > 0)) {
            throw new BadInputException("the target '" + target + "' has the same value in every row");
        }
        if (rank > dimension) {
            throw new BadInputException("rank " + rank + " is more than the " + dimension + " usable predictors");
        }
        if (rank == dimension) {
            warnings.add("the rank equals the number of usable predictors, so there was nothing to estimate");
            return Estimate.of(Subspace.spanning(Matrix.identity(dimension)));
        }
        Estimate estimate = estimator.estimate(Problem.of(samples)
                .withRank(rank)
                .withSeed(options.seed())
                .withWarningsTo(warnings::add)
                .withTransformation((problem, degree) -> {
                    transformed = true;
                    return transformation.apply(problem, degree);
                }));
        if (estimate.subspace().dimension() != dimension || estimate.subspace().rank() != rank) {
            throw new IllegalStateException("'" + options.estimator() + "' returned "
                    + estimate.subspace().rank() + " directions of length "
                    + estimate.subspace().dimension() + ", not " + rank + " of length " + dimension);
        }
        if (!transformed) {
            options.transformation()
                    .ifPresent(spec -> warnings.add(
                            "'" + options.estimator() + "' does not use the transformation '" + spec + "'"));
        }
        return estimate;
    }

    /** Scales to length 1 with the largest entry positive. Dividing by that entry first avoids overflow. */
    private static double[] presentable(double[] loadings) {
        double largest = Arrays.stream(loadings).reduce(0, (a, b) -> Math.abs(b) > Math.abs(a) ? b : a);
        return Vectors.unit(
                Arrays.stream(loadings).map(loading -> loading / largest).toArray());
    }
}
