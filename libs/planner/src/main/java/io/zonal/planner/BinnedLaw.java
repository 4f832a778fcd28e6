package io.zonal.planner;

import io.zonal.api.spi.LabelLaw;

/** The chance of each bin at one input. Only the bins from the first to the last that can occur are stored. */
final class BinnedLaw {
    private static final double NEGLIGIBLE = 1e-17;
    private static final double CERTAIN = 1 - 1e-15;

    private final int first;
    private final double[] chances;
    private final double mean;
    private final double variance;

    BinnedLaw(LabelLaw law, LabelBins bins, double[] indices) {
        this.mean = LabelBins.checked(law.mean(), indices) - bins.centre();
        this.variance = law.variance();
        this.first = firstAbove(law, bins, 0, NEGLIGIBLE);
        this.chances = new double[firstAbove(law, bins, first, CERTAIN) - first + 1];
        double below = 0;
        for (int k = 0; k < chances.length; k++) {
            double upTo =
                    k == chances.length - 1 ? 1 : law.cumulative(bins.slices().upperEnd(first + k));
            chances[k] = upTo - below;
            below = upTo;
        }
    }

    private static int firstAbove(LabelLaw law, LabelBins bins, int from, double level) {
        int low = from;
        int high = bins.count() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (law.cumulative(bins.slices().upperEnd(middle)) > level) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    void addTo(Integrals integrals, double weight, double[] polynomials) {
        for (int k = 0; k < chances.length; k++) {
            if (chances[k] != 0) {
                integrals.addToBin(0, first + k, weight * chances[k], polynomials);
            }
        }
        integrals.addLabel(0, weight, mean, variance, polynomials);
    }

    /** Returns how far this is from a combination of others: the largest gap in a chance, or the relative gap in the mean. */
    double distance(BinnedLaw[] others, double[] factors, double labelScale) {
        int low = first;
        int high = first + chances.length;
        double meanGap = mean;
        double size = labelScale + Math.abs(mean);
        for (int i = 0; i < others.length; i++) {
            low = Math.min(low, others[i].first);
            high = Math.max(high, others[i].first + others[i].chances.length);
            meanGap -= factors[i] * others[i].mean;
            size += Math.abs(others[i].mean);
        }
        double[] gaps = new double[high - low];
        System.arraycopy(chances, 0, gaps, first - low, chances.length);
        for (int i = 0; i < others.length; i++) {
            for (int k = 0; k < others[i].chances.length; k++) {
                gaps[others[i].first - low + k] -= factors[i] * others[i].chances[k];
            }
        }
        double largest = Math.abs(meanGap) / size;
        for (double gap : gaps) {
            largest = Math.max(largest, Math.abs(gap));
        }
        return largest;
    }
}
