package io.zonal.model;

import io.zonal.api.core.LinkNetwork;

/**
 * A link of a few indices: {@code g(mean) = link(indices) + offset}, where the family gives {@code g}.
 *
 * @param hasClasses whether it gives a probability for each class, and not a mean
 * @param ranges to which the indices are held before a link that is bent, so that it levels off
 */
public record IndexModel(
        ExponentialFamily family, boolean hasClasses, Scorecards indices, Ranges ranges, LinkNetwork link) {
    /** Checks the shapes. */
    public IndexModel {
        if (link.indices() != indices.rank() || ranges.ends().rows() != indices.rank()) {
            throw new IllegalArgumentException("the link does not take the indices");
        }
    }

    /** Returns the mean alone, or the probability of each class, given a value for each column of the coding. */
    public double[] at(double[] values, double offset) {
        return atIndices(indices.at(values), offset);
    }

    /** Returns the same, given the indices. A prediction depends on nothing else. */
    public double[] atIndices(double[] given, double offset) {
        double[] eta = eta(given);
        eta[0] += offset;
        double[] means = family.means(eta);
        return hasClasses && means.length == 1 ? new double[] {1 - means[0], means[0]} : means;
    }

    /** Returns the outputs of the link. */
    public double[] eta(double[] given) {
        return link.at(link.units() > 0 ? ranges.hold(given) : given);
    }

    /** Returns whether its score is a straight function of one index. */
    public boolean isAdditive() {
        return indices.rank() == 1 && link.units() == 0 && link.outputs() == 1;
    }

    /** Returns what points are multiplied by for a reader. Those of an additive model are on the scale of its score. */
    public double pointScale() {
        return isAdditive() ? link.skip().get(0, 0) : 1;
    }
}
