package io.zonal.training;

import io.zonal.api.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A weighted average of the means of some candidates. It predicts better than any of them, but nobody could read it.
 *
 * @param weights they are positive, and add up to 1
 * @param losses those of the judged rows
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Blend(List<CandidateModel> parts, double[] weights, double[][] means, double[] losses) {
    /** The weights are multiples of one over this, at the least. */
    private static final int PICKS = 6;

    /** Adds, again and again, the candidate that lowers the held-out loss most, as Caruana and others do. It keeps the best step. */
    static Blend of(List<CandidateModel> candidates, Task task) {
        int[] picked = new int[candidates.size()];
        List<Blend> steps = new ArrayList<>();
        Comparator<Blend> byLoss = Comparator.comparingDouble(blend -> task.loss(blend.losses()));
        while (steps.size() < PICKS) {
            List<Blend> trials = IntStream.range(0, picked.length)
                    .mapToObj(k -> {
                        int[] counts = picked.clone();
                        counts[k]++;
                        return weighted(candidates, counts, task);
                    })
                    .toList();
            steps.add(Collections.min(trials, byLoss));
            picked[trials.indexOf(steps.get(steps.size() - 1))]++;
        }
        return Collections.min(steps, byLoss);
    }

    private static Blend weighted(List<CandidateModel> candidates, int[] counts, Task task) {
        int[] used =
                IntStream.range(0, counts.length).filter(k -> counts[k] > 0).toArray();
        double total = Arrays.stream(counts).sum();
        double[][] means = Arrays.stream(candidates.get(0).means())
                .map(row -> new double[row.length])
                .toArray(double[][]::new);
        for (int k : used) {
            for (int i = 0; i < means.length; i++) {
                Vectors.addScaled(means[i], counts[k] / total, candidates.get(k).means()[i]);
            }
        }
        return new Blend(
                Arrays.stream(used).mapToObj(candidates::get).toList(),
                Arrays.stream(used).mapToDouble(k -> counts[k] / total).toArray(),
                means,
                task.losses(means));
    }
}
