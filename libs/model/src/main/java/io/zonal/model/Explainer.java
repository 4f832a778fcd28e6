package io.zonal.model;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.zonal.api.Vectors;
import io.zonal.model.explain.Explanation;
import io.zonal.model.explain.Reason;
import io.zonal.tables.coding.CodedRow;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.coding.OffsetCoding;
import io.zonal.tables.source.Cells;
import io.zonal.toolkit.order.Ranks;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Shares a row's score out among its columns, by integrated gradients in the indices. In an additive model those are its points. */
public final class Explainer {
    private final IndexModel model;
    private final Coding coding;
    private final PathGradient path;
    private final List<String> columns;

    /** For each column of the coding, the position among those of the one that it is read from; or -1. */
    private final int[] sources;

    Explainer(IndexModel model, Coding coding, List<String> columns) {
        this.model = model;
        this.coding = coding;
        this.path = new PathGradient(model);
        this.columns = columns;
        this.sources = coding.columns().stream()
                .mapToInt(column -> columns.indexOf(coding.dates().source(column.name())))
                .toArray();
    }

    /** Returns the class that is explained unless one is named: the second of two, or the likeliest of more. */
    public static int usualEvent(double[] predicted) {
        return predicted.length > 2 ? Doubles.indexOf(predicted, Doubles.max(predicted)) : 1;
    }

    /** Takes the position of the class whose log odds it explains. For a number that is 1. */
    public Explanation of(CodedRow row, int event) {
        double[] values = row.values();
        List<Scorecard> cards = model.indices().columns();
        double[][] points = new double[cards.size()][];
        double[] indices = model.indices().bases().row(0);
        for (int k = 0; k < points.length; k++) {
            points[k] = cards.get(k).at(values[cards.get(k).column()]);
            Vectors.addScaled(indices, 1, points[k]);
        }
        PathGradient.Result along = path.to(indices, event);
        double sign = event == 0 && model.link().outputs() == 1 ? -1 : 1;
        double[] parts = new double[columns.size()];
        for (int k = 0; k < points.length; k++) {
            parts[sources[cards.get(k).column()]] += sign * Vectors.dot(along.gradient(), points[k]);
        }
        for (int k = 0; k < sources.length; k++) {
            if (coding.columns().get(k) instanceof OffsetCoding offset) {
                parts[sources[k]] += sign * offset.offset(values[k]);
            }
        }
        return new Explanation(
                sign * (along.score() + row.offset()),
                sign * along.base(),
                Collections.unmodifiableList(Doubles.asList(parts)));
    }

    /**
     * Returns at most so many columns of an explanation, those that push most first.
     *
     * @param push how much a part counts. Those at 0 or below are left out
     */
    public List<Reason> reasons(CodedRow row, Explanation explanation, int most, DoubleUnaryOperator push) {
        double[] pushes =
                explanation.parts().stream().mapToDouble(push::applyAsDouble).toArray();
        return Arrays.stream(Ranks.order(Vectors.scaled(-1, pushes)))
                .filter(j -> pushes[j] > 0)
                .limit(most)
                .mapToObj(j -> new Reason(
                        columns.get(j), cell(row, j), explanation.parts().get(j)))
                .toList();
    }

    private String cell(CodedRow row, int position) {
        String written = row.written().get(columns.get(position));
        if (written != null) {
            return written;
        }
        int column = Ints.indexOf(sources, position);
        double value = row.values()[column];
        return coding.columns().get(column) instanceof LevelCoding levels && !Double.isNaN(value)
                ? levels.levels().get((int) value)
                : Cells.textOf(value);
    }
}
