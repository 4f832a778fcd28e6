package io.zonal.validation;

import io.zonal.api.Vectors;
import io.zonal.toolkit.dependence.RowGroups;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses among models by their losses on held-out rows: the simplest that no richer one beats by more than its added complexity is
 * worth. A model may lack the loss of some rows, as NaN, and two are compared on the rows that both have.
 *
 * @param constant each row's loss under the model without a predictor
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Rule(double[] constant, RowGroups groups) {
    /** The complexity of curves, or of a link, where an index has 1. It is also the least step between two models. */
    private static final double SMALL_STEP = 0.25;

    /** An index must remove this share of the loss that is left. */
    private static final double PRICE = 0.01;

    /** A weak signal leaves nearly all the loss, so that counts as at most this many times what is explained. */
    private static final double TIMES_EXPLAINED = 3;

    /** Where there is little noise that is nothing, so it must also remove this share of the constant's loss. */
    private static final double PRICE_OF_ALL = 1e-4;

    /** And a lead must be this many standard errors more. */
    private static final double STANDARD_ERRORS = 0.25;

    /** A lead of this many is clear. */
    private static final double CLEAR = 2;

    /** A link of up to so many indices can still be drawn. The next counts as many again, and each later one as a half. */
    private static final int DRAWN = 3;

    /** A model's loss at each row, and its complexity in indices. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Entry(double[] losses, double complexity) {}

    /** The mean by which one loss exceeds another, with its standard error. */
    public record Difference(double mean, double standardError) {}

    /** Returns the complexity of a model of some rank. */
    public static double complexity(int rank, boolean hasLink) {
        return (rank <= DRAWN ? rank : 2 * DRAWN + (rank - DRAWN - 1) / 2.0) + (hasLink ? SMALL_STEP : 0);
    }

    /** Returns the position of the first entry that no later one beats. They are in order of preference. */
    public int choose(List<Entry> entries) {
        return IntStream.range(0, entries.size())
                .filter(k -> entries.stream().skip(k + 1).noneMatch(later -> beats(later, entries.get(k))))
                .findFirst()
                .orElseThrow();
    }

    /** Does the same for models that are each only a little richer than those before. */
    public int chooseAmongEquals(List<double[]> losses) {
        return choose(losses.stream().map(each -> new Entry(each, 0)).toList());
    }

    /** Returns the position of the model with the least loss. */
    public int best(List<double[]> losses) {
        int best = 0;
        for (int k = 1; k < losses.size(); k++) {
            best = difference(losses.get(k), losses.get(best)).mean() < 0 ? k : best;
        }
        return best;
    }

    /** Returns whether a model leads another by enough. */
    public boolean beats(Entry richer, Entry simpler) {
        double all = groups.mean(constant);
        double explained = difference(constant, richer.losses()).mean();
        double price = PRICE * Math.max(0, Math.min(all - explained, TIMES_EXPLAINED * explained)) + PRICE_OF_ALL * all;
        Difference lead = difference(simpler.losses(), richer.losses());
        double step = Math.max(SMALL_STEP, richer.complexity() - simpler.complexity());
        return lead.mean() > price * step + STANDARD_ERRORS * lead.standardError();
    }

    /** Does the same for two that are about as complex. */
    public boolean beats(double[] losses, double[] other) {
        return beats(new Entry(losses, 0), new Entry(other, 0));
    }

    /** Does the same, if the lead must also be more than luck. */
    public boolean clearlyBeats(double[] losses, double[] other) {
        Difference lead = difference(other, losses);
        return beats(losses, other) && lead.mean() > CLEAR * lead.standardError();
    }

    /** Returns the share of the constant's loss that a model removes. */
    public Difference gain(double[] losses) {
        double[] nothing = new double[losses.length];
        Arrays.setAll(nothing, i -> Double.isNaN(losses[i]) ? Double.NaN : 0);
        double all = Math.max(Double.MIN_NORMAL, difference(constant, nothing).mean());
        Difference gain = difference(constant, losses);
        return new Difference(gain.mean() / all, gain.standardError() / all);
    }

    /** Returns how much one loss exceeds another, on the rows that have both. */
    public Difference difference(double[] first, double[] second) {
        double[] counted = new double[first.length];
        double[] terms = new double[first.length];
        for (int i = 0; i < terms.length; i++) {
            counted[i] = Double.isNaN(first[i]) || Double.isNaN(second[i]) ? 0 : 1;
            terms[i] = counted[i] == 0 ? 0 : first[i] - second[i];
        }
        double share = groups.mean(counted);
        if (!(share > 0)) {
            return new Difference(0, 0);
        }
        double mean = groups.mean(terms) / share;
        Vectors.addScaled(terms, -mean, counted);
        return new Difference(mean, groups.standardError(terms) / share);
    }
}
