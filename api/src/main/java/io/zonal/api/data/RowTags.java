package io.zonal.api.data;

import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.function.Function;

/** What is known of some rows beside their values. It is immutable. Rows without tags are independent, and count alike. */
public final class RowTags implements Serializable {

    /** How far from a held-out block of time no row is fitted to, as a share of the block's length. */
    public static final double TIME_GAP = 0.2;

    private static final long serialVersionUID = 1;
    private static final RowTags NONE = new RowTags(new EnumMap<>(Kind.class));

    private final EnumMap<Kind, double[]> values;

    /** A number that each row may carry. */
    public enum Kind {
        /** Where it stands in its source, such as its line. Only raw rows keep it. */
        PLACE,
        /** How much it counts. The weights of raw rows are positive, and average 1. */
        WEIGHT,
        /** How many identical rows it stands for, where the user's weights are whole numbers. */
        COPIES,
        /** A whole number from 0, shared by the rows that belong together. */
        GROUP,
        /** When it was observed. In a series, the whole part numbers a block of time, which is long enough to forget its start. */
        TIME,
        /** The time or size for which it was observed. The mean of its target is in proportion to this. */
        EXPOSURE,
        /** What is added to its prediction, on the scale of the family. */
        OFFSET,
        /** A hash of all its targets, if several are fitted together. It deals the row into a fold in the place of the label. */
        TARGETS
    }

    private RowTags(EnumMap<Kind, double[]> values) {
        this.values = values;
    }

    /** Returns the tags of rows that have none. */
    public static RowTags none() {
        return NONE;
    }

    /** Joins the tags of some runs of rows, which have the same kinds. */
    public static RowTags joined(List<RowTags> parts) {
        return parts.isEmpty() ? NONE : parts.get(0).mapped(kind -> joined(parts, kind));
    }

    private static double[] joined(List<RowTags> parts, Kind kind) {
        int length = 0;
        for (RowTags part : parts) {
            length += part.get(kind).length;
        }
        double[] all = new double[length];
        int at = 0;
        for (RowTags part : parts) {
            double[] some = part.get(kind);
            System.arraycopy(some, 0, all, at, some.length);
            at += some.length;
        }
        return all;
    }

    /** Sets one kind. The array is not copied, and must not change afterwards. */
    public RowTags with(Kind kind, double[] ofEachRow) {
        EnumMap<Kind, double[]> more = new EnumMap<>(values);
        more.put(kind, ofEachRow);
        return new RowTags(more);
    }

    /** Leaves one kind out. */
    public RowTags without(Kind kind) {
        EnumMap<Kind, double[]> fewer = new EnumMap<>(values);
        fewer.remove(kind);
        return fewer.isEmpty() ? NONE : new RowTags(fewer);
    }

    /** Returns whether the rows carry a kind. */
    public boolean has(Kind kind) {
        return values.containsKey(kind);
    }

    /** Returns the value of each row, for reading only; none if the rows do not carry that kind. */
    public double[] get(Kind kind) {
        return values.getOrDefault(kind, new double[0]);
    }

    /** Returns the weight of one row, which is 1 if they carry none. */
    public double weight(int row) {
        double[] weights = values.get(Kind.WEIGHT);
        return weights == null ? 1 : weights[row];
    }

    /** Returns the offset of one row, with the logarithm of its exposure. */
    public double offset(int row) {
        double[] exposures = values.get(Kind.EXPOSURE);
        double[] offsets = values.get(Kind.OFFSET);
        return (exposures == null ? 0 : Math.log(exposures[row])) + (offsets == null ? 0 : offsets[row]);
    }

    /** Returns whether the rows have groups or times. */
    public boolean areDependent() {
        return has(Kind.GROUP) || has(Kind.TIME);
    }

    /** Returns whether the rows are one series. With groups, times say which rows share a moment. */
    public boolean areSeries() {
        return has(Kind.TIME) && !has(Kind.GROUP);
    }

    /** Returns the group of a dependent row, or else its block of time. */
    public long unit(int row) {
        return (long) Math.floor(get(has(Kind.GROUP) ? Kind.GROUP : Kind.TIME)[row]);
    }

    /** Returns the tags of some rows, in the order given. */
    public RowTags select(int... rows) {
        return mapped(kind -> {
            double[] all = get(kind);
            double[] some = new double[rows.length];
            Arrays.setAll(some, k -> all[rows[k]]);
            return some;
        });
    }

    private RowTags mapped(Function<Kind, double[]> change) {
        if (values.isEmpty()) {
            return this;
        }
        EnumMap<Kind, double[]> changed = new EnumMap<>(Kind.class);
        values.keySet().forEach(kind -> changed.put(kind, change.apply(kind)));
        return new RowTags(changed);
    }
}
