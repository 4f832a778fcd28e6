package io.zonal.tables.scaling;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Moments;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.spi.Trait;
import io.zonal.tables.Whitening;
import io.zonal.tables.coding.DroppedInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Decides how the inputs are centred, scaled and whitened, and which of them are dropped. */
public final class Standardiser {
    /** A column is redundant if earlier ones leave less than this share of its variance. */
    private static final double REDUNDANT = 1e-10;

    /** Columns that are not to be mixed are searched for copies and correlations only up to this number. */
    private static final int WIDEST_INSPECTED = 1000;

    private static final double CORRELATED = 0.1;

    private final List<String> origins;
    private final Blocks<RawBlock> raw;
    private final long rows;
    private final long rowsStoodFor;
    private final Consumer<String> warnings;
    private Optional<Matrix> unmixing = Optional.empty();
    private final List<DroppedInput> dropped = new ArrayList<>();

    /** Prepares one choice. It takes the name of the column that each input comes from, and how many rows the weights stand for. */
    public Standardiser(
            List<String> origins, Blocks<RawBlock> raw, long rows, long rowsStoodFor, Consumer<String> warnings) {
        this.rowsStoodFor = rowsStoodFor;
        this.origins = origins;
        this.raw = raw;
        this.rows = rows;
        this.warnings = warnings;
    }

    /**
     * Chooses for an estimator with some traits.
     *
     * @param robust gives a centre and a scatter that heavy tails do not upset, if the plain ones are
     */
    public Scaling choose(
            Whitening mode, Predicate<Trait> traits, Moments moments, Function<Spread, Optional<Spread>> robust) {
        int d = origins.size();
        if (mode == Whitening.AUTO && traits.test(Trait.HANDLES_COLLINEAR)) {
            Matrix each = moments.ofEachPredictor(raw, d);
            return scaled(varying(each), each);
        }
        // An estimator that chooses among others has some for wide tables.
        boolean copes = traits.test(Trait.CHOOSES_RANK) || traits.test(Trait.HANDLES_COLLINEAR);
        if (rows <= d && !traits.test(Trait.NEEDS_ORACLE) && !traits.test(Trait.HANDLES_COLLINEAR)) {
            warnings.accept(
                    "there are only " + rows + " rows for " + d + " predictors, so "
                            + (copes
                                    ? "the fit is regularised, and other loadings may predict as well"
                                    : "the directions are rough unless few predictors matter; see 'ridge', 'pls' and 'sparse-linear'"));
        }
        if (mode == Whitening.OFF) {
            return new Scaling(
                    d,
                    AffineMap.identity(d),
                    Optional.empty(),
                    "the predictors were used as given",
                    Optional.empty(),
                    List.of());
        }
        boolean automatic = mode == Whitening.AUTO;
        boolean unrotated = automatic && traits.test(Trait.NEEDS_UNROTATED);
        boolean tooWide = unrotated && d > WIDEST_INSPECTED;
        if (tooWide || rows <= d + 1L) {
            // The covariance of a wide table would take longer than its fit.
            Matrix each = moments.ofEachPredictor(raw, d);
            List<AffineMap.Column> varying = varying(each);
            if (tooWide || rows <= varying.size() + 1L) {
                if (!unrotated && !copes) {
                    warnings.accept(
                            rows + " rows are too few to whiten " + varying.size()
                                    + " predictors, so each was only centred and scaled; their correlations bias the directions");
                }
                return scaled(varying, each);
            }
        }
        Spread plain = moments.ofPredictors(raw, d);
        List<AffineMap.Column> usable = varying(eachOf(plain));
        Optional<Spread> scatter = usable.size() < d || unrotated || traits.test(Trait.NEEDS_WHITENED)
                ? Optional.empty()
                : robust.apply(plain);
        Spread spread = scatter.orElse(plain);
        Matrix each = eachOf(spread);
        List<AffineMap.Column> varying = scatter.isPresent() ? varying(each) : usable;
        if (unrotated) {
            List<AffineMap.Column> independent =
                    whitened(varying, spread.covariance()).columns();
            warnIfCorrelated(independent, spread.covariance());
            return scaled(independent, each);
        }
        return automatic
                        && !traits.test(Trait.NEEDS_WHITENED)
                        && varying.size() == d
                        && Isotropy.isPlausible(spread, rowsStoodFor)
                ? result(
                        AffineMap.identity(d),
                        "the predictors already looked centred and isotropic, and were used as given",
                        each)
                : result(
                        whitened(varying, spread.covariance()),
                        "the predictors were whitened"
                                + (scatter.isPresent() ? " by Tyler's scatter, as their tails are heavy" : ""),
                        each);
    }

    private static Matrix eachOf(Spread spread) {
        Matrix covariance = spread.covariance();
        return Matrix.ofRows(spread.mean())
                .above(Matrix.of(1, covariance.rows(), (i, j) -> Math.sqrt(covariance.get(j, j))));
    }

    private Scaling scaled(List<AffineMap.Column> columns, Matrix each) {
        return result(AffineMap.scaling(origins.size(), columns), "the predictors were centred and scaled", each);
    }

    private Scaling result(AffineMap map, String note, Matrix each) {
        return new Scaling(
                origins.size(),
                map,
                unmixing.filter(any -> map.mixingMatrix().isPresent()),
                note,
                Optional.of(each),
                List.copyOf(dropped));
    }

    private void warnIfCorrelated(List<AffineMap.Column> columns, Matrix covariance) {
        columns.stream()
                .flatMap(first -> columns.stream()
                        .filter(second -> first.source() < second.source()
                                && !origins.get(first.source()).equals(origins.get(second.source()))
                                && Math.abs(covariance.get(first.source(), second.source()))
                                                * first.factor()
                                                * second.factor()
                                        > CORRELATED + 5 / Math.sqrt((double) rows))
                        .map(second ->
                                "'" + origins.get(first.source()) + "' and '" + origins.get(second.source()) + "'"))
                .findFirst()
                .ifPresent(pair -> warnings.accept("this estimator takes the predictors to be uncorrelated, but " + pair
                        + " are not, which biases it"));
    }

    /** Takes a row of means and one of standard deviations. */
    private List<AffineMap.Column> varying(Matrix each) {
        List<AffineMap.Column> columns = new ArrayList<>();
        Set<Integer> noise = RoundingNoise.find(each, raw);
        dropped.clear();
        for (int j = 0; j < each.columns(); j++) {
            if (each.get(1, j) > 0 && !noise.contains(j)) {
                columns.add(new AffineMap.Column(j, each.get(0, j), 1 / each.get(1, j)));
            } else {
                dropped.add(new DroppedInput(j, List.of(), !noise.contains(j)));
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
        List<double[]> factor = new ArrayList<>();
        for (AffineMap.Column column : columns) {
            double[] correlations = kept.stream()
                    .mapToDouble(
                            other -> covariance.get(other.source(), column.source()) * other.factor() * column.factor())
                    .toArray();
            double[] residual = new double[kept.size() + 1];
            residual[kept.size()] = 1;
            double variance = 1;
            double[] along = new double[kept.size() + 1];
            for (int k = 0; k < kept.size(); k++) {
                along[k] = Vectors.dot(inverse.get(k), correlations);
                Vectors.addScaled(residual, -along[k], inverse.get(k));
                variance -= along[k] * along[k];
            }
            if (variance > REDUNDANT) {
                inverse.add(Vectors.scaled(1 / Math.sqrt(variance), residual));
                along[kept.size()] = Math.sqrt(variance);
                factor.add(along);
                kept.add(column);
            } else {
                dropped.add(new DroppedInput(column.source(), sources(kept, residual), true));
            }
        }
        unmixing = Optional.of(triangular(factor));
        return AffineMap.mixing(origins.size(), kept, triangular(inverse));
    }

    private static Matrix triangular(List<double[]> rows) {
        return Matrix.of(rows.size(), rows.size(), (i, j) -> j <= i ? rows.get(i)[j] : 0);
    }

    private static List<Integer> sources(List<AffineMap.Column> kept, double[] residual) {
        return IntStream.range(0, kept.size())
                .filter(j -> Math.abs(residual[j]) > 1e-4)
                .mapToObj(j -> kept.get(j).source())
                .toList();
    }
}
