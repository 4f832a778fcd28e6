package io.zonal.simulation.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * Looks for the size at which half the runs recover, one dimension after another. It is a function of the outcomes so
 * far, so a sweep that is resumed asks for the same runs again.
 */
final class ThresholdSearch {
    /** Sizes are powers of the root of 2, so that all estimators meet on the same tables. */
    private static final int STEPS_PER_DOUBLING = 2;

    private static final int LOWEST_STEP = 8;

    /** How the threshold is first guessed to grow with the dimension. */
    private static final double USUAL_EXPONENT = 1.5;

    /** The most steps on each side of the crossing that are run only to bound it. */
    private static final int MARGIN = 3;

    private final Experiment experiment;
    private final Map<Run, Outcome> outcomes;

    ThresholdSearch(Experiment experiment, Map<Run, Outcome> outcomes) {
        this.experiment = experiment;
        this.outcomes = outcomes;
    }

    /** Returns the cells that were tried, among them at most one that is still to be run. */
    List<Cell> cells() {
        List<Cell> all = new ArrayList<>();
        int previous = experiment.dimensions().get(0);
        double guess = 8.0 * previous;
        for (int dimension : experiment.dimensions()) {
            Walk walk = new Walk(dimension);
            OptionalInt end = walk.from(step(guess * Math.pow(dimension / (double) previous, USUAL_EXPONENT)));
            all.addAll(walk.tried.values());
            if (end.isEmpty()) {
                break;
            }
            guess = (double) size(end.getAsInt());
            previous = dimension;
        }
        return all;
    }

    /** Guesses how many more values the runs at the later dimensions will read, from the latest cell. */
    static double cellsAfter(Experiment experiment, Cell latest) {
        return experiment.dimensions().stream()
                .filter(d -> d > latest.dimension())
                .mapToDouble(d -> 2.0
                        * MARGIN
                        * experiment.seeds()
                        * d
                        * Math.min(
                                (double) experiment.mostSamples().at(d),
                                latest.samples() * Math.pow(d / (double) latest.dimension(), USUAL_EXPONENT)))
                .sum();
    }

    private static int step(double size) {
        return (int) Math.floor(STEPS_PER_DOUBLING * Math.log(size + 0.5) / Math.log(2));
    }

    private static long size(int step) {
        return Math.round(Math.pow(2, step / (double) STEPS_PER_DOUBLING));
    }

    private final class Walk {
        private final int dimension;
        private final int highest;
        private final NavigableMap<Integer, Cell> tried = new TreeMap<>();
        private boolean waiting;

        Walk(int dimension) {
            this.dimension = dimension;
            this.highest =
                    Math.max(LOWEST_STEP, step((double) experiment.mostSamples().at(dimension)));
        }

        /** Returns the step at which it ended, unless it waits for outcomes. */
        OptionalInt from(int start) {
            int at = inRange(start);
            boolean above = reaches(at, 2);
            int before = at;
            int stride = above ? -STEPS_PER_DOUBLING : STEPS_PER_DOUBLING;
            while (reaches(at, 2) == above) {
                if (waiting || at == inRange(at + stride) || isBroken(at)) {
                    return waiting ? OptionalInt.empty() : OptionalInt.of(at);
                }
                before = at;
                at = inRange(at + stride);
            }
            int low = Math.min(before, at);
            int crossing = reaches(low + 1, 2) ? low + 1 : Math.max(before, at);
            widen(crossing, 1);
            widen(crossing - 1, -1);
            return waiting ? OptionalInt.empty() : OptionalInt.of(crossing);
        }

        /** An interval needs sizes at which most runs fail, and most recover. */
        private void widen(int start, int direction) {
            int at = start;
            while (Math.abs(at - start) < MARGIN && reaches(at, 2 - direction) == (direction < 0)) {
                at = inRange(at + direction) == at ? start + MARGIN * direction : at + direction;
            }
        }

        private boolean reaches(int step, int quartile) {
            if (waiting) {
                return false;
            }
            Cell cell = tried.computeIfAbsent(step, key -> experiment.cell(dimension, size(key), outcomes));
            waiting = !cell.isComplete();
            return !waiting && cell.overlapQuartile(quartile) >= experiment.target();
        }

        private boolean isBroken(int step) {
            return Objects.requireNonNull(tried.get(step)).outcomes().stream()
                    .allMatch(outcome -> outcome.status() == Outcome.Status.FAILED);
        }

        private int inRange(int step) {
            return Math.max(LOWEST_STEP, Math.min(highest, step));
        }
    }
}
