package io.zonal.model;

import io.zonal.api.Vectors;
import java.util.Optional;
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
        double[] held = inputRanges.hold(inputs);
        double[] eta = link.at(indexRanges.hold(indices.at(held)));
        remainder.ifPresent(sums -> Vectors.addScaled(eta, 1, sums.at(held)));
        return eta;
    }

    @Override
    public double[] at(double[] inputs) {
        double[] means = family.means(etaRanges.hold(eta(inputs)));
        return hasClasses && means.length == 1 ? new double[] {1 - means[0], means[0]} : means;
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
