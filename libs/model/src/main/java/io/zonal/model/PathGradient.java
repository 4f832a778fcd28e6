package io.zonal.model;

import io.zonal.api.Vectors;
import io.zonal.api.core.Activation;
import io.zonal.api.core.LinkNetwork;

/**
 * The mean gradient of a score along the straight path from the typical row's indices to a row's. On each stretch of the path, every
 * nonlinear step takes the slope of its chord. So the product with the whole move is exactly the change in the score.
 */
final class PathGradient {
    private static final int STRETCHES = 12;

    /** A chord shorter than this is taken this long, as its slope would be rounding. */
    private static final double SHORTEST = 1e-9;

    private final IndexModel model;
    private final Activation activation;
    private final int stretches;
    private final double[] bases;

    /** Each layer by its units, and by its inputs with the bias last. */
    private final double[][] first;

    private final double[][] firstByInput;
    private final double[][] second;
    private final double[][] secondByInput;
    private final double[][] last;
    private final double[][] skip;
    private final State typical;

    /** The network at one point of the path. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record State(
            double[] indices,
            double[] held,
            double[] firstSums,
            double[] firstUnits,
            double[] secondSums,
            double[] secondUnits,
            double[] outputs) {}

    /** A score at both ends of the path, and its mean gradient in the indices. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Result(double base, double score, double[] gradient) {}

    PathGradient(IndexModel model) {
        LinkNetwork link = model.link();
        this.model = model;
        this.activation = link.activation();
        this.stretches = link.units() == 0 && link.outputs() == 1 ? 1 : STRETCHES;
        this.bases = model.indices().bases().row(0);
        this.first = link.first().toArray();
        this.firstByInput = link.first().transpose().toArray();
        this.second = link.second().toArray();
        this.secondByInput = link.second().transpose().toArray();
        this.last = link.last().toArray();
        this.skip = link.skip().toArray();
        this.typical = at(bases);
    }

    /** The score is the lone output; or of several, the log odds of one against all others. */
    Result to(double[] indices, int output) {
        double[] gradient = new double[bases.length];
        State from = typical;
        for (int step = 1; step <= stretches; step++) {
            double[] point = new double[bases.length];
            for (int a = 0; a < point.length; a++) {
                point[a] = bases[a] + (indices[a] - bases[a]) * step / stretches;
            }
            State to = at(point);
            addChord(from, to, outputSlopes(from.outputs, to.outputs, output), gradient);
            from = to;
        }
        return new Result(score(typical.outputs, output), score(from.outputs, output), gradient);
    }

    private State at(double[] indices) {
        double[] held = first.length > 0 ? model.ranges().hold(indices) : indices;
        double[] firstSums = through(firstByInput, held);
        double[] firstUnits = activated(firstSums);
        double[] secondSums = through(secondByInput, firstUnits);
        double[] secondUnits = activated(secondSums);
        double[] outputs = new double[last.length];
        for (int c = 0; c < outputs.length; c++) {
            outputs[c] = Vectors.dot(secondUnits, last[c]) + last[c][secondUnits.length] + Vectors.dot(held, skip[c]);
        }
        return new State(indices, held, firstSums, firstUnits, secondSums, secondUnits, outputs);
    }

    private static double[] through(double[][] byInput, double[] inputs) {
        double[] sums = byInput[inputs.length].clone();
        addCombination(inputs, byInput, sums);
        return sums;
    }

    /** Adds the start of each row, times its factor. Four at a time save most of the loads and stores. */
    private static void addCombination(double[] factors, double[][] rows, double[] sums) {
        int k = 0;
        for (; k + 4 <= factors.length; k += 4) {
            double[] p = rows[k], q = rows[k + 1], r = rows[k + 2], s = rows[k + 3];
            double a = factors[k], b = factors[k + 1], c = factors[k + 2], d = factors[k + 3];
            for (int j = 0; j < sums.length; j++) {
                sums[j] += (a * p[j] + b * q[j]) + (c * r[j] + d * s[j]);
            }
        }
        for (; k < factors.length; k++) {
            for (int j = 0; j < sums.length; j++) {
                sums[j] += factors[k] * rows[k][j];
            }
        }
    }

    private double[] activated(double[] sums) {
        double[] units = new double[sums.length];
        for (int h = 0; h < units.length; h++) {
            units[h] = activation.at(sums[h]);
        }
        return units;
    }

    private void addChord(State from, State to, double[] ofOutputs, double[] gradient) {
        double[] ofSecond = new double[second.length];
        addCombination(ofOutputs, last, ofSecond);
        multiplyByChords(ofSecond, from.secondSums, to.secondSums, from.secondUnits, to.secondUnits);
        double[] ofFirst = new double[first.length];
        addCombination(ofSecond, second, ofFirst);
        multiplyByChords(ofFirst, from.firstSums, to.firstSums, from.firstUnits, to.firstUnits);
        double[] ofHeld = new double[gradient.length];
        addCombination(ofFirst, first, ofHeld);
        addCombination(ofOutputs, skip, ofHeld);
        for (int a = 0; a < gradient.length; a++) {
            double move = to.indices[a] - from.indices[a];
            gradient[a] += ofHeld[a] * (move == 0 ? 1 : (to.held[a] - from.held[a]) / move) / stretches;
        }
    }

    private void multiplyByChords(
            double[] slopes, double[] fromSums, double[] toSums, double[] fromUnits, double[] toUnits) {
        for (int h = 0; h < slopes.length; h++) {
            double move = toSums[h] - fromSums[h];
            slopes[h] *= Math.abs(move) > SHORTEST
                    ? (toUnits[h] - fromUnits[h]) / move
                    : (activation.at(fromSums[h] + SHORTEST) - fromUnits[h]) / SHORTEST;
        }
    }

    private static double score(double[] outputs, int own) {
        return outputs.length == 1 ? outputs[0] : outputs[own] - ofOthers(outputs, own);
    }

    /** Returns the logarithm of the sum of the exponentials of all outputs but one. */
    private static double ofOthers(double[] outputs, int own) {
        double top = Double.NEGATIVE_INFINITY;
        for (int c = 0; c < outputs.length; c++) {
            top = c == own ? top : Math.max(top, outputs[c]);
        }
        double sum = 0;
        for (int c = 0; c < outputs.length; c++) {
            sum += c == own ? 0 : Math.exp(outputs[c] - top);
        }
        return top + Math.log(sum);
    }

    /** Each other class weighs as the logarithmic mean of its shares at the two ends. As both sets of shares add up to 1, that is exact. */
    private static double[] outputSlopes(double[] from, double[] to, int own) {
        if (from.length == 1) {
            return new double[] {1};
        }
        double before = ofOthers(from, own);
        double after = ofOthers(to, own);
        double[] slopes = new double[from.length];
        double sum = 0;
        for (int c = 0; c < slopes.length; c++) {
            double distance = Math.max(SHORTEST, Math.abs(to[c] - after - from[c] + before));
            slopes[c] = c == own
                    ? 0
                    : Math.exp(Math.max(from[c] - before, to[c] - after)) * -Math.expm1(-distance) / distance;
            sum += slopes[c];
        }
        slopes = Vectors.scaled(-1 / sum, slopes);
        slopes[own] = 1;
        return slopes;
    }
}
