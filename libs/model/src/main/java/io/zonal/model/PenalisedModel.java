package io.zonal.model;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A smooth link of a few indices, and perhaps an additive remainder: {@code eta = link(indices(x)) + remainder(x)}. The
 * inputs, the indices and {@code eta} are each held to a range.
 *
 * @param hasClasses whether it gives a probability for each class, and not a mean
 */
public record PenalisedModel(
        Family family,
        boolean hasClasses,
        Ranges inputRanges,
        Sums indices,
        Ranges indexRanges,
        Surface link,
        Optional<Sums> remainder,
        Ranges etaRanges)
        implements Forecaster {
    /** Returns {@code eta}, before it is held to its range. */
    public double[] eta(double[] inputs) {
        return etaOfSums(sums(inputs));
    }

    @Override
    public double[] at(double[] inputs) {
        return atSums(sums(inputs));
    }

    /** Returns the indices of a row, followed by any remainder. A prediction depends on nothing else. */
    public double[] sums(double[] inputs) {
        return sums(inputRanges.hold(inputs), indices, remainder);
    }

    private static double[] sums(double[] held, Sums indices, Optional<Sums> remainder) {
        double[] first = indices.at(held);
        return remainder.map(sums -> Doubles.concat(first, sums.at(held))).orElse(first);
    }

    /** Returns the function that gives what the values of some inputs add to the {@link #sums}. */
    public UnaryOperator<double[]> partOf(int[] inputs) {
        Ranges ranges = new Ranges(
                Matrix.of(inputs.length, 2, (k, end) -> inputRanges.ends().get(inputs[k], end)));
        Sums inIndices = indices.partOf(inputs);
        Optional<Sums> inRemainder = remainder.map(sums -> sums.partOf(inputs));
        return values -> sums(ranges.hold(values), inIndices, inRemainder);
    }

    /** Returns the prediction for some {@link #sums}. */
    public double[] atSums(double[] sums) {
        double[] means = family.means(etaRanges.hold(etaOfSums(sums)));
        return hasClasses && means.length == 1 ? new double[] {1 - means[0], means[0]} : means;
    }

    private double[] etaOfSums(double[] sums) {
        double[] eta = link.at(indexRanges.hold(Arrays.copyOf(sums, indices.count())));
        Vectors.addScaled(eta, 1, Arrays.copyOfRange(sums, indices.count(), sums.length));
        return eta;
    }

    @Override
    public boolean bends(int input) {
        return Stream.concat(Stream.of(indices), remainder.stream())
                .flatMap(sums -> sums.bends().stream())
                .anyMatch(bend -> bend.input() == input);
    }

    @Override
    public boolean reads(int input) {
        return indices.reads(input)
                || remainder.filter(sums -> sums.reads(input)).isPresent();
    }
}
