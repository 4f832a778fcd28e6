package io.zonal.training;

import io.zonal.model.ExponentialFamily;
import io.zonal.model.Scores;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the family of a target by how well models without a link predict the held-out rows. */
final class FamilyChoice {
    /** A mean counts as at least this share of the average label, as the Gaussian family may give 0 or less. */
    private static final double LEAST_MEAN = 0.05;

    private FamilyChoice() {}

    /** All are judged by Poisson's deviance, which lies between those of the others. The plainest comes first. */
    static PlainModels of(TrainingRows rows, Target target, List<ExponentialFamily> families) {
        List<PlainModels> entries = Parallel.map(
                rows.core,
                families.size(),
                k -> PlainModels.of(
                        new Task(rows, List.of(new Response(target, families.get(k), rows.values.tags())))));
        if (entries.size() == 1) {
            return entries.get(0);
        }
        double[] labels = Arrays.copyOf(target.labels(), rows.judged.rows());
        Rule rule = new Rule(
                Scores.deviancesOfConstant(ExponentialFamily.POISSON, labels, 1, rows.judged.tags()), rows.judged);
        double least = LEAST_MEAN * rows.judged.mean(labels);
        List<double[]> losses = new ArrayList<>();
        for (PlainModels entry : entries) {
            Response response = entry.task().responses.each.get(0);
            for (CandidateModel model : List.of(entry.linear().candidate(), entry.additive())) {
                losses.add(IntStream.range(0, labels.length)
                        .mapToDouble(i -> {
                            if (model.means()[i].length == 0) {
                                return Double.NaN;
                            }
                            double mean = response.inUserUnits(i, model.means()[i], 0)[0];
                            return ExponentialFamily.POISSON.deviance(
                                    labels[i], response.family.isLogarithmic() ? mean : Math.max(least, mean));
                        })
                        .toArray());
            }
        }
        return entries.get(rule.chooseAmongEquals(losses) / 2);
    }
}
