package io.zonal.model;

import com.google.common.primitives.Ints;
import io.zonal.api.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Some sums over the inputs: {@code shifts + axes x}, and the bends of those inputs that have a curve.
 *
 * @param shifts one column
 */
public record Sums(Matrix axes, Matrix shifts, List<Bend> bends) {
    /** Returns straight sums without a shift. */
    public static Sums straight(Matrix axes) {
        return new Sums(axes, Matrix.of(axes.rows(), 1, (a, j) -> 0), List.of());
    }

    /** Returns the number of sums. */
    public int count() {
        return axes.rows();
    }

    /** Returns their values. */
    public double[] at(double[] inputs) {
        double[] sums = axes.times(inputs);
        for (int a = 0; a < sums.length; a++) {
            sums[a] += shifts.get(a, 0);
        }
        for (Bend bend : bends) {
            bend.addTo(sums, inputs[bend.input()]);
        }
        return sums;
    }

    /** Returns one combination of the sums for each row of {@code weights}. */
    public Sums combined(Matrix weights) {
        return new Sums(
                weights.times(axes),
                weights.times(shifts),
                bends.stream()
                        .map(bend -> new Bend(bend.input(), bend.knots(), weights.times(bend.values())))
                        .toList());
    }

    /** Returns the sums with something added to each. */
    public Sums shifted(double... by) {
        return new Sums(axes, shifts.plus(Matrix.ofRows(by).transpose()), bends);
    }

    /** Returns these sums, and then some straight ones. */
    public Sums followedBy(Sums straight) {
        Sums padded = combined(Matrix.of(count() + straight.count(), count(), (a, b) -> a == b ? 1 : 0));
        return new Sums(axes.above(straight.axes), shifts.above(straight.shifts), padded.bends);
    }

    /** Returns what some inputs add to the sums, as sums of those inputs alone. */
    Sums partOf(int[] inputs) {
        return new Sums(
                Matrix.of(count(), inputs.length, (a, k) -> axes.get(a, inputs[k])),
                Matrix.of(count(), 1, (a, j) -> 0),
                bends.stream()
                        .filter(bend -> Ints.contains(inputs, bend.input()))
                        .map(bend -> new Bend(Ints.indexOf(inputs, bend.input()), bend.knots(), bend.values()))
                        .toList());
    }

    /** Returns the mean of these sums and as many others. */
    public Sums averagedWith(Sums other) {
        return new Sums(
                        axes.plus(other.axes),
                        shifts.plus(other.shifts),
                        Stream.concat(bends.stream(), other.bends.stream()).toList())
                .combined(Matrix.identity(count()).times(0.5));
    }

    /** Returns whether an input moves any of them. */
    public boolean reads(int input) {
        return Arrays.stream(axes.column(input)).anyMatch(loading -> loading != 0)
                || bends.stream().anyMatch(bend -> bend.input() == input);
    }
}
