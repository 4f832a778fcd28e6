package io.zonal.training;

import static java.util.Objects.requireNonNull;

import io.zonal.api.core.Architecture;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Examples;
import io.zonal.api.core.Network;
import java.util.List;
import java.util.stream.IntStream;

/** Runs an ensemble along a schedule. */
final class Trainer {
    /** The held-out loss is measured about so often, and more often at the start. */
    private static final int CHECKS = 20;

    private static final int FEWEST_STEPS = 10;

    /** Training ends after so many checks without a new best, or half as many if the loss has also risen by some share. */
    private static final int PATIENCE = 6;

    private static final double RISEN = 0.03;

    private Trainer() {}

    /**
     * Returns the members at the step at which their held-out loss, taken together, was least. On forward folds that may rise for long,
     * until the trend is told from the season, so there it takes all steps.
     */
    static CandidateModel stoppingEarly(
            String name,
            Task task,
            Architecture architecture,
            List<Ensemble.Start> starts,
            List<Integer> splits,
            Schedule schedule) {
        Ensemble ensemble = task.core.ensemble(architecture, starts);
        Examples examples = task.examples(splits);
        CandidateModel best = null;
        double least = Double.POSITIVE_INFINITY;
        for (int since = 0; !schedule.isDone() && since < PATIENCE; ) {
            int steps = Math.max(FEWEST_STEPS, Math.min(schedule.steps() / CHECKS, schedule.taken() / 3));
            ensemble.train(examples, schedule.next(steps));
            double[][] means = task.heldOutMeans(ensemble, splits);
            double[] losses = task.losses(means);
            double loss = task.loss(losses);
            if (best == null || loss < least) {
                best = new CandidateModel(name, members(ensemble, splits), means, losses);
                least = loss;
                since = 0;
            } else if (schedule.taken() > schedule.steps() / CHECKS && !task.rows.folds.areForward()) {
                since += loss > (1 + RISEN) * least ? 2 : 1;
            }
        }
        return requireNonNull(best);
    }

    /** Returns the ensemble at the end of the schedule. */
    static Ensemble toTheEnd(
            Task task, Architecture architecture, List<Ensemble.Start> starts, Examples examples, Schedule schedule) {
        Ensemble ensemble = task.core.ensemble(architecture, starts);
        while (!schedule.isDone()) {
            ensemble.train(examples, schedule.next(schedule.steps() / CHECKS + 1));
        }
        return ensemble;
    }

    static List<CandidateModel.Member> members(Ensemble ensemble, List<Integer> splits) {
        List<Network> networks = ensemble.members();
        return IntStream.range(0, splits.size())
                .mapToObj(k -> new CandidateModel.Member(splits.get(k), networks.get(k)))
                .toList();
    }
}
