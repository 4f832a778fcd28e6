package io.zonal.training;

import com.google.common.primitives.Doubles;
import io.zonal.api.Vectors;
import io.zonal.api.core.Architecture;
import io.zonal.toolkit.dependence.RowGroups;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * All targets of a fit, whose outputs follow one another. A row's loss is the mean over them of its deviance, each as a share of
 * the mean deviance without a predictor.
 */
final class Targets {
    final List<Response> each;

    /** Where the outputs of each begin; and last, their number. */
    private final int[] starts;

    private final int[] ownerOf;
    private final double[] scales;

    /** Takes the rows on which losses are measured, which are the first ones. */
    Targets(List<Response> each, RowGroups judged) {
        this.each = each;
        this.starts = new int[each.size() + 1];
        for (int t = 0; t < each.size(); t++) {
            starts[t + 1] = starts[t] + each.get(t).outputs;
        }
        this.ownerOf = IntStream.range(0, each.size())
                .flatMap(t -> IntStream.generate(() -> t).limit(each.get(t).outputs))
                .toArray();
        double[] constant = constant();
        this.scales = new double[each.size()];
        Arrays.setAll(scales, t -> {
            double mean = judged.mean(IntStream.range(0, judged.rows())
                    .mapToDouble(i -> each.get(t).deviance(i, means(constant, offset(i)), starts[t]))
                    .toArray());
            return mean > 0 ? 1 / (mean * each.size()) : 1;
        });
    }

    int outputs() {
        return starts[each.size()];
    }

    int start(int target) {
        return starts[target];
    }

    List<Architecture.Head> heads() {
        return each.stream().map(Response::head).toList();
    }

    /** Returns the outputs of the model without a predictor. */
    double[] constant() {
        return Doubles.concat(each.stream().map(Response::constant).toArray(double[][]::new));
    }

    /** Returns how many indices a linear model of them has. */
    int linearRank() {
        return each.stream()
                .mapToInt(response -> Math.max(1, response.outputs - 1))
                .sum();
    }

    double label(int row, int output) {
        return each.get(ownerOf[output]).label(row, output - starts[ownerOf[output]]);
    }

    double smoothedLabel(int row, int output) {
        return each.get(ownerOf[output]).smoothedLabel(row, output - starts[ownerOf[output]]);
    }

    /** Only a lone target has one. On the log scale each target has a level of its own, which is 0 without an offset. */
    double offset(int row) {
        return each.size() == 1 ? each.get(0).offset(row) : 0;
    }

    double[] means(double[] eta, double offset) {
        double[] means = new double[eta.length];
        for (int t = 0; t < each.size(); t++) {
            double[] own = Arrays.copyOfRange(eta, starts[t], starts[t + 1]);
            own[0] += offset;
            System.arraycopy(each.get(t).family.means(own), 0, means, starts[t], own.length);
        }
        return means;
    }

    double loss(int row, double[] means) {
        double loss = 0;
        for (int t = 0; t < each.size(); t++) {
            loss += scales[t] * each.get(t).deviance(row, means, starts[t]);
        }
        return loss;
    }

    /** Returns coordinates of some means in which a small error costs its squared length in loss. */
    double[] stabilised(double[] means) {
        double[] coordinates = new double[means.length];
        for (int c = 0; c < means.length; c++) {
            coordinates[c] =
                    Math.sqrt(scales[ownerOf[c]]) * each.get(ownerOf[c]).stabilised(means[c]);
        }
        return coordinates;
    }

    /** Returns about how much more some means lose than others that are right. */
    double divergence(double[] right, double[] means) {
        double[] error = stabilised(means);
        Vectors.addScaled(error, -1, stabilised(right));
        return Vectors.dot(error, error);
    }
}
