package io.zonal.toolkit.smoothing;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Bumps;
import io.zonal.api.core.Core;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.data.LabelFunction;
import io.zonal.api.data.Samples;
import io.zonal.toolkit.labels.MixedLabels;

/**
 * Functions of the label and of known indices {@code u} that have mean 0 given {@code u}: the residuals of a smoother,
 * each times a few bumps in {@code u}. They read the smoother's indices, and then the label.
 *
 * @param fitted the smoother's coefficients of {@code basis}
 * @param cells the bumps that the residuals are multiplied by
 */
public record ConditionalLabels(Responses responses, Bumps basis, Matrix fitted, Bumps cells) implements LabelFunction {
    /** About so many are made for a label that is a number. */
    public static final int USUAL_FUNCTIONS = 48;

    /** Added to each variance, as a share of the largest, so that a rare combination is not blown up. */
    private static final double FLOOR = 0.02;
    /** The cells overlap less than the bumps of a smoother do. */
    private static final double CELL_WIDTH = 0.6;
    /** The work grows as the square of the functions, so many classes get fewer cells. */
    private static final int MOST_FUNCTIONS = 96;

    /** Returns the working rows, projected off a smoother's directions, with such functions, decorrelated, as labels. */
    public static Samples given(Smoother known, Refinement refinement, Core core) {
        Responses responses = refinement.responses();
        int cells = Math.min(known.span().rank() == 1 ? 6 : 8, Math.max(2, MOST_FUNCTIONS / responses.size()));
        return given(known, responses, cells, refinement, core);
    }

    /** Does the same with few functions. They see less of the label, but leave time for more rows, and add less noise. */
    public static Samples few(Smoother known, Responses responses, Refinement refinement, Core core) {
        Smoother refitted =
                Smoother.fit(responses.applyTo(refinement.rows()), known.axes(), known.basis(), known.ridge(), core);
        return given(refitted, responses, 2 + known.span().rank(), refinement, core);
    }

    private static Samples given(Smoother known, Responses responses, int cellCount, Refinement refinement, Core core) {
        Subspace span = known.span();
        Bumps cells = Centres.of(refinement.smoothers().indices(known.axes()), cellCount);
        ConditionalLabels labels = new ConditionalLabels(
                responses, known.basis(), known.coefficients(), Centres.scaled(cells, CELL_WIDTH));
        int count = responses.size() * cells.centres().rows();
        // Projecting leaves the label, followed by the indices along orthonormal directions.
        Matrix toAxes = known.axes().times(span.basis().transpose());
        int rank = span.rank();
        Matrix reordered = Matrix.of(
                rank + 1, rank + 1, (a, j) -> a == rank ? (j == 0 ? 1 : 0) : j == 0 ? 0 : toAxes.get(a, j - 1));
        Samples products = new MixedLabels(reordered)
                .applyTo(refinement.rows().projectedOff(span))
                .withLabels(count, labels)
                .cached();
        Eigenpairs axes = core.algebra().eigen(core.moments().ofLabels(products).covariance());
        double[] variances = axes.values();
        Matrix whitener = Matrix.of(
                count,
                count,
                (k, j) -> axes.vectors().get(k, j) / Math.sqrt(Math.abs(variances[k]) + FLOOR * variances[0] + 1e-12));
        return new MixedLabels(whitener).applyTo(products).cached();
    }

    @Override
    public void apply(double[] labels, double radius, double[] result) {
        int rank = labels.length - 1;
        int size = responses.size();
        responses.evaluate(labels[rank], result);
        for (int f = 0; f < basis.size(); f++) {
            double value = f == 0 ? 1 : f <= rank ? labels[f - 1] : basis.height(f - 1 - rank, labels);
            for (int k = 0; k < size && value != 0; k++) {
                result[k] -= fitted.get(k, f) * value;
            }
        }
        // The first cell comes last, as it overwrites the residuals.
        for (int cell = result.length / size - 1; cell >= 0; cell--) {
            double height = cells.height(cell, labels);
            for (int k = 0; k < size; k++) {
                result[cell * size + k] = result[k] * height;
            }
        }
    }
}
