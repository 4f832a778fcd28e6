package io.zonal.model.format;

import com.google.common.primitives.Doubles;
import io.zonal.api.Vectors;
import io.zonal.model.ExponentialFamily;
import io.zonal.model.Ranges;
import java.util.Arrays;
import java.util.Optional;

/**
 * The predictor of format 3: a smooth link of a few indices, and perhaps an additive remainder: {@code eta = link(indices(x)) + remainder(x)}. The
 * inputs, the indices and {@code eta} are each held to a range.
 *
 * @param hasClasses whether it gives a probability for each class, and not a mean
 */
record PenalisedModel(
        ExponentialFamily family,
        boolean hasClasses,
        Ranges inputRanges,
        Sums indices,
        Ranges indexRanges,
        Surface link,
        Optional<Sums> remainder,
        Ranges etaRanges)
        implements OlderForecaster.Predictor {

    @Override
    public double[] at(double[] inputs) {
        return atSums(sums(inputs));
    }

    /** Returns the indices of a row, followed by any remainder. */
    private double[] sums(double[] inputs) {
        double[] held = inputRanges.hold(inputs);
        double[] first = indices.at(held);
        return remainder.map(sums -> Doubles.concat(first, sums.at(held))).orElse(first);
    }

    /** Returns the inputs, the indices and the mean, each held to its range. */
    double[] noiseFeatures(double[] inputs) {
        double[] sums = sums(inputs);
        return Doubles.concat(
                inputRanges.hold(inputs), indexRanges.hold(Arrays.copyOf(sums, indices.count())), atSums(sums));
    }

    /** Returns the prediction for some {@link #sums}. */
    double[] atSums(double[] sums) {
        double[] means = family.means(etaRanges.hold(etaOfSums(sums)));
        return hasClasses && means.length == 1 ? new double[] {1 - means[0], means[0]} : means;
    }

    private double[] etaOfSums(double[] sums) {
        double[] eta = link.at(indexRanges.hold(Arrays.copyOf(sums, indices.count())));
        Vectors.addScaled(eta, 1, Arrays.copyOfRange(sums, indices.count(), sums.length));
        return eta;
    }

    @Override
    public boolean reads(int input) {
        return indices.reads(input)
                || remainder.filter(sums -> sums.reads(input)).isPresent();
    }
}
