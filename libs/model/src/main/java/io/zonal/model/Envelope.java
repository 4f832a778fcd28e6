package io.zonal.model;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.toolkit.order.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * A box around the rows of a fit, whose sides follow their principal axes. A row can lie outside it though each of its values is usual.
 *
 * @param axes a row for each, with an entry for each standardised feature
 * @param ranges how far the box reaches along each
 */
public record Envelope(List<Feature> features, Matrix axes, Ranges ranges) {
    /** The columns that are named make up this share of a row's way out. */
    private static final double NAMED = 0.8;

    /**
     * A number, or the indicator of a level.
     *
     * @param level its position, or -1 for a number
     * @param levels the number of levels that the column tells apart
     * @param reach the largest size that it had, once standardised
     */
    public record Feature(int column, int level, int levels, double mean, double deviation, double reach) {
        /** Returns its standardised value in a row, or NaN if that is unknown. */
        public double at(double[] values) {
            double value = values[column];
            return ((level < 0 ? value : !(value < levels) ? Double.NaN : value == level ? 1 : 0) - mean) / deviation;
        }
    }

    /** Checks the shapes. */
    public Envelope {
        if (axes.columns() != features.size() || ranges.ends().rows() != axes.rows()) {
            throw new IllegalArgumentException("the envelope does not match its features");
        }
    }

    /** Returns where a row lies along each of some axes. What is unknown is taken to bring it as near to 0 as it could. */
    public static double[] place(List<Feature> features, Matrix axes, double[] values) {
        double[] known = new double[features.size()];
        double[] slack = new double[axes.rows()];
        for (int j = 0; j < known.length; j++) {
            known[j] = features.get(j).at(values);
            if (Double.isNaN(known[j])) {
                known[j] = 0;
                for (int k = 0; k < slack.length; k++) {
                    slack[k] += Math.abs(axes.get(k, j)) * features.get(j).reach();
                }
            }
        }
        double[] place = axes.times(known);
        for (int k = 0; k < place.length; k++) {
            place[k] = Math.copySign(Math.max(0, Math.abs(place[k]) - slack[k]), place[k]);
        }
        return place;
    }

    /** Returns the places in the coding of the columns that together take a row outside; none if it is within. */
    public List<Integer> columnsOutside(double[] values) {
        double[] place = place(features, axes, values);
        int furthest = -1;
        double largest = 0;
        for (int k = 0; k < place.length; k++) {
            double excess = Math.abs(place[k] - ranges.hold(k, place[k]))
                    / (ranges.ends().get(k, 1) - ranges.ends().get(k, 0));
            if (excess > largest) {
                largest = excess;
                furthest = k;
            }
        }
        return furthest < 0
                ? List.of()
                : pushing(Vectors.scaled(Math.signum(place[furthest]), axes.row(furthest)), values);
    }

    private List<Integer> pushing(double[] outwards, double[] values) {
        double[] pushes = IntStream.range(0, outwards.length)
                .mapToDouble(j -> outwards[j] * features.get(j).at(values))
                .map(push -> push > 0 ? push : 0)
                .toArray();
        double rest = NAMED * Arrays.stream(pushes).sum();
        Set<Integer> columns = new TreeSet<>();
        for (int j : Ranks.order(Vectors.scaled(-1, pushes))) {
            if (rest > 0 || columns.size() < 2) {
                columns.add(features.get(j).column());
                rest -= pushes[j];
            }
        }
        return List.copyOf(columns);
    }
}
