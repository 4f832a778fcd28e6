package io.zonal.links.transformations;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.Spread;
import io.zonal.api.data.LabelFunction;
import io.zonal.api.data.Samples;
import io.zonal.toolkit.labels.Slices;
import io.zonal.toolkit.scatter.Radius;
import java.util.Arrays;

/** Functions of the label and the radius that are a polynomial in the radius on each slice of the label. */
public final class LabelBasis implements LabelFunction {
    private static final long serialVersionUID = 1;

    private final Slices slices;
    private final int powers;
    private final Radius lengths;
    /** One row per function; column {@code slice * powers + p} multiplies the standardised radius to the power p. */
    private final Matrix coefficients;

    private LabelBasis(Slices slices, int powers, Radius lengths, Matrix coefficients) {
        this.slices = slices;
        this.powers = powers;
        this.lengths = lengths;
        this.coefficients = coefficients;
    }

    /**
     * Returns an orthonormal basis, with mean 0, of the centred slice indicators times powers of the radius. Centring
     * first leaves out the functions of the radius alone, which say nothing about the label.
     */
    public static LabelBasis of(Samples samples, int sliceCount, int radialOrder, Core core) {
        Slices slices = Slices.of(samples, sliceCount, core.moments());
        int count = slices.count();
        if (count < 2) {
            throw new BadInputException("the target has the same value in all, or nearly all, rows");
        }
        Spread spread = core.moments().ofLabels(samples.withLabels(count + 1, (labels, radius, result) -> {
            result[slices.indexOf(labels[0])] = 1;
            result[count] = radius;
        }));
        double[] means = spread.mean();
        Radius lengths = new Radius(means[count], Math.sqrt(spread.covariance().get(count, count)));
        int powers = lengths.varies() ? radialOrder + 1 : 1;
        Matrix centred = Matrix.of(
                (count - 1) * powers,
                count * powers,
                (i, j) -> i % powers == j % powers ? (i == j ? 1 : 0) - means[i / powers] : 0);
        return new LabelBasis(slices, powers, lengths, centred).orthonormal(samples, core);
    }

    private LabelBasis orthonormal(Samples samples, Core core) {
        Spread spread = core.moments().ofLabels(applyTo(samples));
        double[] means = spread.mean();
        Eigenpairs axes = core.algebra().eigen(spread.covariance());
        double[] variances = axes.values();
        int kept = (int) Arrays.stream(variances)
                .filter(variance -> variance > 1e-10 * variances[0])
                .count();
        Matrix centred = Matrix.of(
                size(), coefficients.columns(), (i, j) -> coefficients.get(i, j) - (j % powers == 0 ? means[i] : 0));
        return new LabelBasis(slices, powers, lengths, centred)
                .combined(Matrix.of(kept, size(), (i, j) -> axes.vectors().get(i, j) / Math.sqrt(variances[i])));
    }

    /** Returns the number of functions. */
    public int size() {
        return coefficients.rows();
    }

    /** Returns one combination of these functions for each row of {@code weights}. */
    public LabelBasis combined(Matrix weights) {
        return new LabelBasis(slices, powers, lengths, weights.times(coefficients));
    }

    /** Returns the samples with these functions as their labels. */
    public Samples applyTo(Samples samples) {
        return samples.withLabels(size(), this);
    }

    @Override
    public void apply(double[] labels, double radius, double[] result) {
        int first = slices.indexOf(labels[0]) * powers;
        double standardised = lengths.standardised(radius);
        for (int k = 0; k < result.length; k++) {
            for (int p = powers - 1; p >= 0; p--) {
                result[k] = result[k] * standardised + coefficients.get(k, first + p);
            }
        }
    }
}
