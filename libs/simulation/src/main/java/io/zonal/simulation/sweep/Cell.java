package io.zonal.simulation.sweep;

import com.google.common.math.Quantiles;
import java.util.Arrays;
import java.util.List;

/** The runs of one series at one size, one for each seed, and their outcomes so far. */
public record Cell(int dimension, long samples, List<Run> runs, List<Outcome> outcomes) {
    boolean isComplete() {
        return outcomes.size() == runs.size();
    }

    /** Returns the first, second or third quartile of the overlap. */
    public double overlapQuartile(int quartile) {
        return Quantiles.quartiles()
                .index(quartile)
                .computeInPlace(outcomes.stream().mapToDouble(Outcome::overlap).toArray());
    }

    /** Returns the number of runs that reached an overlap. */
    public long reaching(double target) {
        return outcomes.stream().filter(outcome -> outcome.overlap() >= target).count();
    }

    /** Returns the outcomes that have no result. */
    public List<Outcome> faults() {
        return outcomes.stream()
                .filter(outcome -> outcome.status() != Outcome.Status.OK)
                .toList();
    }

    /** Returns the median time of the runs that have a result, or NaN. */
    public double medianSeconds() {
        double[] seconds = outcomes.stream()
                .filter(outcome -> outcome.status() == Outcome.Status.OK)
                .mapToDouble(Outcome::seconds)
                .toArray();
        return seconds.length == 0 ? Double.NaN : Quantiles.median().computeInPlace(seconds);
    }

    Cell resampled(int[] picks) {
        return new Cell(
                dimension,
                samples,
                runs,
                Arrays.stream(picks).mapToObj(outcomes::get).toList());
    }
}
