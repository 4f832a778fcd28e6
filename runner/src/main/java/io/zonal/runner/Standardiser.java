package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Moments;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.spi.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Decides how the predictors are centred, scaled and whitened, and which of them are dropped. */
record Standardiser(List<String> features, long rows, Consumer<String> warnings) {
    /** A column is redundant if earlier ones leave less than this share of its variance. */
    private static final double REDUNDANT = 1e-10;

    /** Columns that are not to be mixed are searched for copies and correlations only up to this number. */
    private static final int WIDEST_INSPECTED = 1000;

    private static final double CORRELATED = 0.1;

    record Result(AffineMap map, String note, Optional<Matrix> deviations) {}

    Result choose(Whitening mode, Predicate<Trait> traits, Blocks<RawBlock> raw, Moments moments) {
        int d = features.size();
        if (rows <= d && !traits.test(Trait.NEEDS_ORACLE)) {
            warnings.accept("there are only " + rows + " rows for " + d
                    + " predictors, so the directions are rough unless few predictors matter; see 'sparse-linear'");
        }
        if (mode == Whitening.OFF) {
            return new Result(AffineMap.identity(d), "the predictors were used as given", Optional.empty());
        }
        boolean automatic = mode == Whitening.AUTO;
        boolean unrotated = automatic && traits.test(Trait.NEEDS_UNROTATED);
        boolean tooWide = unrotated && d > WIDEST_INSPECTED;
        if (tooWide || rows <= d + 1L) {
            // The covariance of a wide table would take longer than its fit.
            Matrix each = moments.ofEachPredictor(raw, d);
            List<AffineMap.Column> varying = varying(each);
            if (tooWide || rows <= varying.size() + 1L) {
                if (!unrotated) {
                    warnings.accept(
                            rows + " rows are too few to whiten " + varying.size()
                                    + " predictors, so each was only centred and scaled; their correlations bias the directions");
                }
                return scaled(varying, each.block(1, 1, 0, d));
            }
        }
        Spread spread = moments.ofPredictors(raw, d);
        Matrix deviations =
                Matrix.of(1, d, (i, j) -> Math.sqrt(spread.covariance().get(j, j)));
        List<AffineMap.Column> varying = varying(Matrix.ofRows(spread.mean()).above(deviations));
        if (unrotated) {
            List<AffineMap.Column> independent =
                    whitened(varying, spread.covariance()).columns();
            warnIfCorrelated(independent, spread.covariance());
            return scaled(independent, deviations);
        }
        return automatic
                        && !traits.test(Trait.NEEDS_WHITENED)
                        && varying.size() == d
                        && Isotropy.isPlausible(spread, rows)
                ? new Result(
                        AffineMap.identity(d),
                        "the predictors already looked centred and isotropic, and were used as given",
                        Optional.of(deviations))
                : new Result(
                        whitened(varying, spread.covariance()),
                        "the predictors were whitened",
                        Optional.of(deviations));
    }

    private Result scaled(List<AffineMap.Column> columns, Matrix deviations) {
        return new Result(
                AffineMap.scaling(features.size(), columns),
                "the predictors were centred and scaled",
                Optional.of(deviations));
    }

    private void warnIfCorrelated(List<AffineMap.Column> columns, Matrix covariance) {
        columns.stream()
                .flatMap(first -> columns.stream()
                        .filter(second -> first.source() < second.source()
                                && Math.abs(covariance.get(first.source(), second.source()))
                                                * first.factor()
                                                * second.factor()
                                        > CORRELATED + 5 / Math.sqrt((double) rows))
                        .map(second ->
                                "'" + features.get(first.source()) + "' and '" + features.get(second.source()) + "'"))
                .findFirst()
                .ifPresent(pair -> warnings.accept("this estimator takes the predictors to be uncorrelated, but " + pair
                        + " are not, which biases it"));
    }

    /** Takes a row of means and one of standard deviations. */
    private List<AffineMap.Column> varying(Matrix each) {
        List<AffineMap.Column> columns = new ArrayList<>();
        for (int j = 0; j < each.columns(); j++) {
            if (each.get(1, j) > 0) {
                columns.add(new AffineMap.Column(j, each.get(0, j), 1 / each.get(1, j)));
            } else {
                warnings.accept("column '" + features.get(j) + "' is constant, so its loading is 0");
            }
        }
        if (columns.isEmpty()) {
            throw new BadInputException("every predictor is constant");
        }
        return columns;
    }

    /**
     * Replaces each column by its residual on the earlier ones, which inverts the Cholesky factor of the correlations.
     * It goes in file order, so of two copies the later is dropped.
     */
    private AffineMap whitened(List<AffineMap.Column> columns, Matrix covariance) {
        List<AffineMap.Column> kept = new ArrayList<>();
        List<double[]> inverse = new ArrayList<>();
        for (AffineMap.Column column : columns) {
            double[] correlations = kept.stream()
                    .mapToDouble(
                            other -> covariance.get(other.source(), column.source()) * other.factor() * column.factor())
                    .toArray();
            double[] residual = new double[kept.size() + 1];
            residual[kept.size()] = 1;
            double variance = 1;
            for (double[] earlier : inverse) {
                double along = Vectors.dot(earlier, correlations);
                Vectors.addScaled(residual, -along, earlier);
                variance -= along * along;
            }
            if (variance > REDUNDANT) {
                inverse.add(Vectors.scaled(1 / Math.sqrt(variance), residual));
                kept.add(column);
            } else {
                warnings.accept("column '" + features.get(column.source()) + "' is a linear function of "
                        + sources(kept, residual) + ", so its loading is 0");
            }
        }
        return AffineMap.mixing(
                features.size(), kept, Matrix.of(kept.size(), kept.size(), (i, j) -> j <= i ? inverse.get(i)[j] : 0));
    }

    private String sources(List<AffineMap.Column> kept, double[] residual) {
        List<String> names = IntStream.range(0, kept.size())
                .filter(j -> Math.abs(residual[j]) > 1e-4)
                .mapToObj(j -> "'" + features.get(kept.get(j).source()) + "'")
                .toList();
        return names.size() > 5 ? names.size() + " earlier columns" : String.join(", ", names);
    }
}
