package io.zonal.model.penalised;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Independent coefficients, with a variance for each group. Each is pulled towards a value that all groups share. */
final class GroupPrior extends Prior {
    /** So wide that it does not matter for a standardised target, yet keeps separated classes finite. */
    private static final double VAGUE = 1e4;

    /** With less than this determined, a ratio of the two sums is rounding. */
    private static final double NOTHING = 1e-6;

    private final int[] groups;
    private final double[] variances;
    private final double[] squares;
    private final double[] determined;

    /** How many coefficients the shared value counts for; infinite for one variance, and NaN if nothing is learned. */
    private final double pull;

    private double shared;

    GroupPrior(int[] groups, double variance, double pull) {
        this.groups = groups;
        this.variances = new double[Arrays.stream(groups).max().orElse(-1) + 1];
        this.squares = new double[variances.length];
        this.determined = new double[variances.length];
        this.pull = pull;
        this.shared = variance;
        Arrays.fill(variances, variance);
    }

    static GroupPrior vague(int size) {
        return new GroupPrior(new int[size], VAGUE, Double.NaN);
    }

    /** Returns a copy whose variances are multiplied by a factor. */
    GroupPrior scaled(double factor, double newPull) {
        GroupPrior copy = new GroupPrior(groups, bounded(factor * shared), newPull);
        Arrays.setAll(copy.variances, g -> bounded(factor * variances[g]));
        return copy;
    }

    double shared() {
        return shared;
    }

    @Override
    int size() {
        return groups.length;
    }

    @Override
    void addPrecision(int row, double factor, double[] sums, int from) {
        sums[from + row] += factor / variances[groups[row]];
    }

    @Override
    double penalty(double[] coefficients, int from) {
        double sum = 0;
        for (int k = 0; k < groups.length; k++) {
            sum += coefficients[from + k] * coefficients[from + k] / variances[groups[k]];
        }
        return sum;
    }

    @Override
    double logDeterminant() {
        return -Arrays.stream(groups).mapToDouble(g -> Math.log(variances[g])).sum();
    }

    @Override
    double note(Solution solution, int from) {
        double sum = 0;
        for (int k = 0; k < groups.length; k++) {
            double share = Math.max(0, 1 - solution.variance(from + k) / variances[groups[k]]);
            squares[groups[k]] += solution.coefficient(from + k) * solution.coefficient(from + k);
            determined[groups[k]] += share;
            sum += share;
        }
        return sum;
    }

    /** {@code variance = (|coefficients|^2 + pull shared) / (determined + pull)}, in each group. */
    @Override
    void learn() {
        double total = Arrays.stream(determined).sum();
        if (!Double.isNaN(pull) && total > NOTHING) {
            double standardised = IntStream.range(0, variances.length)
                    .mapToDouble(g -> squares[g] / variances[g])
                    .sum();
            shared = bounded(shared * standardised / total);
            Arrays.setAll(
                    variances,
                    g -> Double.isInfinite(pull)
                            ? shared
                            : bounded((squares[g] + pull * shared) / (determined[g] + pull)));
        }
        Arrays.fill(squares, 0);
        Arrays.fill(determined, 0);
    }
}
