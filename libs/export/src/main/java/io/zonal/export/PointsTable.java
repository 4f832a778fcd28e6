package io.zonal.export;

import io.zonal.model.Scorecard;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The scorecard of one column.
 *
 *
 * @param title what a person calls it
 * @param labels those of the rows of its points, if it has levels
 */
record PointsTable(String title, List<String> labels, Scorecard card) {
    double[] knots() {
        return card.knots().row(0);
    }

    double[] points(int index) {
        return card.points().column(index);
    }

    double gap(int index) {
        return card.points().get(card.points().rows() - 1, index);
    }

    /** Returns whether a curve stays level beyond its knots. Otherwise it is a straight line. */
    boolean isBent(int index) {
        return card.bent().get(index);
    }

    /** Returns the slope from each knot onwards. */
    double[] slopes(int index) {
        double[] knots = knots();
        double[] points = points(index);
        return IntStream.range(0, knots.length)
                .mapToDouble(k -> !isBent(index)
                        ? card.slopes().get(0, index)
                        : k + 1 == knots.length ? 0 : (points[k + 1] - points[k]) / (knots[k + 1] - knots[k]))
                .toArray();
    }
}
