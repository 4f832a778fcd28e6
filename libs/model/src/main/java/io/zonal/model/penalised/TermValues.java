package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.core.ComputedColumns;
import io.zonal.model.Bend;
import java.util.Arrays;

/** The terms at some rows. The straight ones are stored, and the bends computed when they are needed. */
final class TermValues {
    final Terms terms;
    final double[][] straight;
    final int rows;

    private final int[][] segments;
    private final double[][] shares;
    private final int[] curveOf;
    private final double[][] bendAtKnots;

    TermValues(Terms terms, RowSet at) {
        this.terms = terms;
        this.rows = at.count();
        this.straight = terms.straight.stream().map(term -> term.on(at)).toArray(double[][]::new);
        this.segments = new int[terms.curved.size()][rows];
        this.shares = new double[terms.curved.size()][rows];
        for (int c = 0; c < segments.length; c++) {
            Bend basis = terms.curved.get(c).basis();
            for (int i = 0; i < rows; i++) {
                segments[c][i] = basis.segment(at.x[basis.input()][i]);
                shares[c][i] = basis.share(at.x[basis.input()][i], segments[c][i]);
            }
        }
        this.curveOf = terms.curveOfBends();
        this.bendAtKnots = terms.curved.stream()
                .flatMap(curve -> Arrays.stream(curve.basis().values().toArray()))
                .toArray(double[][]::new);
    }

    /** Returns the bends of all curves. */
    ComputedColumns bends() {
        return Designs.of(
                curveOf.length,
                (from, count) -> (bend, into) -> interpolate(curveOf[bend], bendAtKnots[bend], from, count, into));
    }

    /** Returns a combination of one curve's bends, at each row. */
    double[] bent(int curve, double[] weights) {
        double[] values = new double[rows];
        interpolate(
                curve,
                Matrix.ofRows(weights)
                        .times(terms.curved.get(curve).basis().values())
                        .row(0),
                0,
                rows,
                values);
        return values;
    }

    private void interpolate(int curve, double[] atKnots, int from, int count, double[] into) {
        int[] segment = segments[curve];
        double[] share = shares[curve];
        for (int i = 0; i < count; i++) {
            double low = atKnots[segment[from + i]];
            into[i] = low + share[from + i] * (atKnots[segment[from + i] + 1] - low);
        }
    }

    /** Cuts a vector with one entry for each bend into those of each curve. */
    double[][] byCurve(double[] values, int from) {
        double[][] parts = new double[terms.curved.size()][];
        for (int c = 0, at = from; c < parts.length; at += parts[c++].length) {
            parts[c] = Arrays.copyOfRange(values, at, at + terms.curved.get(c).size());
        }
        return parts;
    }
}
