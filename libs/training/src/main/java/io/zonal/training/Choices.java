package io.zonal.training;

import io.zonal.api.spi.Trial;
import io.zonal.model.IndexModel;
import io.zonal.model.Scores;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.FoldModel;
import io.zonal.validation.Folds;
import io.zonal.validation.HeldOutRows;
import io.zonal.validation.RowSet;
import io.zonal.validation.Rule;
import io.zonal.validation.TestedModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns the candidate that a search chose into its result: the model of each target, with its scores and its rivals'. */
record Choices(Task task, Learners.Ridge linear, boolean canJudge) {
    Choice of(CandidateModel chosen, boolean isAlong, boolean isTurned, List<CandidateModel> compared) {
        List<CandidateModel.Member> members = chosen.members().stream()
                .filter(member -> canJudge || member.split() == Folds.ALL)
                .toList();
        List<IndexModels> converted = Parallel.map(
                task.core,
                members.size(),
                k -> new IndexModels(members.get(k).network(), members.get(k).split(), isTurned, task));
        List<TestedModel> byTarget = IntStream.range(0, task.responses.each.size())
                .mapToObj(target -> tested(
                        members,
                        Parallel.map(
                                task.core, members.size(), k -> converted.get(k).of(target)),
                        target))
                .toList();
        return new Choice(
                byTarget,
                isAlong,
                members.size() == 1 ? List.of() : trials(chosen, compared),
                Optional.of("the "
                                + chosen.name() + (isAlong ? "" : " model")
                                + " is the simplest that predicts the held-out rows about as well as the best")
                        .filter(any -> compared.size() > 1),
                seed -> Halves.refit(chosen.of(Folds.ALL).orElseThrow(), task, linear, seed));
    }

    /** Takes the model of each member, of which the last was fitted to all rows. */
    private TestedModel tested(List<CandidateModel.Member> members, List<IndexModel> models, int target) {
        Response response = task.responses.each.get(target);
        RowSet rows = task.rows.values.with(response.target.labels(), task.rows.values.tags());
        List<FoldModel> folds = IntStream.range(0, members.size() - 1)
                .mapToObj(k -> new FoldModel(
                        models.get(k),
                        members.get(k).split(),
                        task.rows.folds.fittedRows(members.get(k).split())))
                .toList();
        RowSet judged = task.rows.heldOut.first(task.rows.judged.rows());
        Optional<HeldOutRows> held = HeldOutRows.of(
                judged.with(Arrays.copyOf(rows.labels(), judged.count()), judged.tags()), task.rows.folds, folds);
        return new TestedModel(
                models.get(models.size() - 1),
                rows,
                folds,
                held,
                held.map(some -> Scores.of(
                        response.family,
                        some.rows().labels(),
                        some.positions().stream()
                                .map(i -> response.inUserUnits(
                                        i, linear.candidate().means()[i], task.responses.start(target)))
                                .toArray(double[][]::new),
                        some.rows().tags())));
    }

    /** All are scored on the rows that the chosen one held out. */
    private List<Trial> trials(CandidateModel chosen, List<CandidateModel> compared) {
        List<Trial> trials = new ArrayList<>();
        if (compared.stream()
                .noneMatch(model -> model.name().equals(linear.candidate().name()))) {
            trials.add(trial(
                    linear.candidate().name(),
                    task.responses.linearRank(),
                    linear.candidate().lossesAt(chosen),
                    Trial.Role.BASELINE));
        }
        for (CandidateModel model : compared) {
            trials.add(trial(
                    model.name(),
                    model.rank(),
                    model.lossesAt(chosen),
                    model.equals(chosen) ? Trial.Role.CHOSEN : Trial.Role.RIVAL));
        }
        return trials;
    }

    private Trial trial(String name, int indices, double[] losses, Trial.Role role) {
        Rule.Difference gain = task.rule.gain(losses);
        return new Trial(name, indices, gain.mean(), gain.standardError(), role);
    }
}
