package io.zonal.simulation.sweep;

import io.zonal.api.BadInputException;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Recovery experiments. It runs, round after round, whatever its experiments call for and is not yet known. */
public final class Sweep {
    private static final long MOST_RUNS = 1_000_000;

    /** About how many sizes a search tries at one dimension. */
    private static final int SEARCHED_SIZES = 6;

    private final List<Experiment> experiments;
    private final Map<Run, Outcome> outcomes = new HashMap<>();

    /** For each series, the seconds per value of the latest run that had a result. */
    private final Map<Series, Double> pace = new HashMap<>();

    private final Map<Series, Double> cellsLeft = new HashMap<>();

    /** Hears of each new outcome. */
    @FunctionalInterface
    public interface Listener {
        /** Receives an outcome, and a guess at the time that one thread would need for the rest. */
        void finished(Outcome outcome, Duration left);
    }

    /** Refuses too many runs. */
    public Sweep(List<Experiment> experiments) {
        long runs = experiments.stream()
                .mapToLong(experiment -> (long) experiment.seeds()
                        * experiment.dimensions().size()
                        * (experiment.sizes().isEmpty()
                                ? SEARCHED_SIZES
                                : experiment.sizes().size()))
                .sum();
        if (runs > MOST_RUNS) {
            throw new BadInputException("this sweep has " + runs + " runs, and the limit is " + MOST_RUNS);
        }
        this.experiments = List.copyOf(experiments);
    }

    /** Runs what is missing from the outcomes of an earlier attempt, and summarises each experiment. */
    public List<ScalingLaw> run(Collection<Outcome> known, Workers workers, Listener listener) {
        known.forEach(this::remember);
        for (List<Run> round = nextRound(); !round.isEmpty(); round = nextRound()) {
            workers.run(round, outcome -> {
                remember(outcome);
                cellsLeft.merge(outcome.run().series(), -outcome.run().cells(), Double::sum);
                listener.finished(outcome, timeLeft());
            });
        }
        return experiments.stream()
                .map(experiment -> ScalingLaw.of(experiment, outcomes))
                .toList();
    }

    private void remember(Outcome outcome) {
        outcomes.put(outcome.run(), outcome);
        if (outcome.status() == Outcome.Status.OK) {
            pace.put(outcome.run().series(), outcome.seconds() / outcome.run().cells());
        }
    }

    /** Seed by seed, so that every series soon has a pace, and a sweep that is cut short has whole curves. */
    private List<Run> nextRound() {
        Set<Run> round = new LinkedHashSet<>();
        cellsLeft.clear();
        for (Experiment experiment : experiments) {
            for (Cell cell : experiment.cells(outcomes)) {
                List<Run> missing = cell.runs().stream()
                        .filter(run -> !outcomes.containsKey(run) && round.add(run))
                        .toList();
                double cells = missing.stream().mapToDouble(Run::cells).sum();
                boolean searching = experiment.sizes().isEmpty() && !missing.isEmpty();
                cellsLeft.merge(
                        experiment.series(),
                        searching ? 3 * cells + ThresholdSearch.cellsAfter(experiment, cell) : cells,
                        Double::sum);
            }
        }
        return round.stream()
                .sorted(Comparator.comparingLong(Run::seed).thenComparingDouble(Run::cells))
                .toList();
    }

    private Duration timeLeft() {
        double usual =
                pace.values().stream().mapToDouble(value -> value).average().orElse(0);
        return Duration.ofSeconds(Math.round(cellsLeft.entrySet().stream()
                .mapToDouble(left -> Math.max(0, left.getValue()) * pace.getOrDefault(left.getKey(), usual))
                .sum()));
    }
}
