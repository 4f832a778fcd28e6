package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.LinkNetwork;
import io.zonal.api.data.RowTags;
import io.zonal.model.ExponentialFamily;
import io.zonal.toolkit.dependence.RowGroups;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A target under a family. A network learns it in units of its own, in which a typical label or error is about 1. */
final class Response {
    final Target target;
    final ExponentialFamily family;
    final int outputs;

    /** A label is {@code centre + unit} times the network's. */
    private final double centre;

    private final double unit;

    /** On the log scale, the output of the model without a predictor, less the logarithm of the unit. */
    private final double level;

    /** The network's outputs in that model. */
    private final double[] constant;

    private final double smoothing;
    private final RowTags tags;

    Response(Target target, ExponentialFamily family, RowTags tags) {
        double[] labels = target.labels();
        double[] offsets =
                IntStream.range(0, labels.length).mapToDouble(tags::offset).toArray();
        double total = RowGroups.totalWeight(tags, labels.length);
        ToDoubleFunction<IntToDoubleFunction> mean = term -> IntStream.range(0, labels.length)
                        .mapToDouble(i -> tags.weight(i) * term.applyAsDouble(i))
                        .sum()
                / total;
        this.target = target;
        this.family = family;
        this.tags = tags;
        this.smoothing = 1 / (labels.length + 1.0);
        this.outputs = family == ExponentialFamily.MULTINOMIAL ? target.classes() : 1;
        double intercept = outputs > 1 ? 0 : family.balancingShift(labels, offsets, tags);
        this.centre = family == ExponentialFamily.GAUSSIAN ? intercept : 0;
        double size = family == ExponentialFamily.GAUSSIAN
                ? Math.sqrt(mean.applyAsDouble(i -> Math.pow(labels[i] - offsets[i] - intercept, 2)))
                : family.isLogarithmic() ? mean.applyAsDouble(i -> labels[i]) : 1;
        this.unit = size > 0 ? size : 1;
        this.level = family.isLogarithmic() ? intercept - Math.log(unit) : 0;
        this.constant = new double[outputs];
        // Half a row of each class keeps its odds finite.
        Arrays.setAll(
                constant,
                c -> outputs > 1
                        ? Math.log(mean.applyAsDouble(i -> labels[i] == c ? 1 : 0) + 0.5 / labels.length)
                        : family == ExponentialFamily.BINOMIAL ? intercept : 0);
    }

    Architecture.Head head() {
        Architecture.Scale scale = family == ExponentialFamily.GAUSSIAN
                ? Architecture.Scale.IDENTITY
                : family.isLogarithmic() ? Architecture.Scale.LOG : Architecture.Scale.LOGIT;
        return new Architecture.Head(scale, outputs, Math.max(1, family.power()));
    }

    double[] constant() {
        return constant.clone();
    }

    /** Returns what the mean of an output should be at a row. */
    double label(int row, int output) {
        double label = target.labels()[row];
        return outputs > 1 ? (label == output ? 1 : 0) : (label - origin(row)) / unit;
    }

    /** A Gaussian offset is taken from the label, as floats could not hold the small difference of two large numbers. */
    private double origin(int row) {
        return family == ExponentialFamily.GAUSSIAN ? centre + tags.offset(row) : 0;
    }

    /** Returns the same for training. By Laplace's rule, no number of rows makes a class certain, so separable ones stay finite. */
    double smoothedLabel(int row, int output) {
        int classes = target.classes();
        return classes == 0
                ? label(row, output)
                : label(row, output) + smoothing * (1.0 / classes - label(row, output));
    }

    /** Returns what is added to the network's output at a row. */
    double offset(int row) {
        return family == ExponentialFamily.GAUSSIAN ? 0 : tags.offset(row) + level;
    }

    /** Returns the deviance of a row, given its means among those of all targets. */
    double deviance(int row, double[] means, int first) {
        return outputs > 1
                ? family.deviance(target.labels()[row], Arrays.copyOfRange(means, first, first + outputs))
                : family.deviance(label(row, 0), means[first]);
    }

    /** Returns a function of a mean in which a small error costs its square in deviance. */
    double stabilised(double mean) {
        return switch (family) {
            case GAUSSIAN -> mean;
            case BINOMIAL -> 2 * Math.asin(Math.sqrt(mean));
            case MULTINOMIAL, POISSON -> 2 * Math.sqrt(mean);
            case TWEEDIE -> 4 * Math.sqrt(Math.sqrt(mean));
            case GAMMA -> Math.log(mean);
        };
    }

    /** Returns its own outputs of a link, from some first one on, in the units of the labels. */
    LinkNetwork inUserUnits(LinkNetwork link, int first) {
        double factor = family == ExponentialFamily.GAUSSIAN ? unit : 1;
        double[] shifts = new double[outputs];
        shifts[0] = family.isLogarithmic() ? level + Math.log(unit) : centre;
        return link.before(Matrix.of(outputs, link.outputs(), (c, k) -> k == first + c ? factor : 0), shifts);
    }

    /** Returns its own means at a row, among those of all targets, as a model gives them: the mean alone, or the chance of each class. */
    double[] inUserUnits(int row, double[] means, int first) {
        if (target.classes() == 2) {
            return new double[] {1 - means[first], means[first]};
        }
        return Arrays.stream(means, first, first + outputs)
                .map(mean -> origin(row) + unit * mean)
                .toArray();
    }
}
