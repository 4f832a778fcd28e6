package io.zonal.model.explain;

import io.zonal.api.Matrix;
import io.zonal.api.Monotone;
import java.util.List;
import java.util.Optional;

/**
 * A model as tables, from which a person can work out a prediction. Each index is its base, plus the points of each column. The link turns
 * the indices into scores, any offsets are added, and the scale gives the prediction. The tables are thinned and rounded, but so little that this moves no
 * prediction for rows like those of the fit by 2% of the target's standard deviation.
 *
 * @param classes the one whose log odds the score is, or one for each score; none for a number
 */
public record ModelTables(
        String target,
        Scale scale,
        List<String> classes,
        List<Index> indices,
        List<Column> columns,
        List<Offset> offsets,
        Link link) {
    /** What a score is. */
    public enum Scale {
        /** The prediction itself. */
        IDENTITY,
        /** Its natural logarithm. */
        LOG,
        /** The log odds of a chance. */
        LOGIT,
        /** The logarithm of a class's chance, up to a constant that all classes share. */
        SOFTMAX
    }

    /**
     * One index.
     *
     * @param base its value in a typical row
     * @param decimals those to which its points are rounded
     * @param agreement how closely the fits without each fold found it too, as a correlation
     */
    public record Index(double base, int decimals, double agreement) {
        /** Below this agreement an index should not be read on its own. */
        public static final double STABLE = 0.9;

        /** Returns whether the fits agree on it. */
        public boolean isStable() {
            return agreement >= STABLE;
        }
    }

    /**
     * The points of one column. Straight lines join those of neighbouring values.
     *
     * @param slopes for each index, the points for each unit beyond the outer values, which are 0 where a curve stays level; none for levels
     */
    public record Column(String name, Optional<Monotone> monotone, List<Entry> entries, List<Double> slopes) {}

    /**
     * One line of such a table.
     *
     * @param label the number or the level; for a gap, any codes that count as one
     * @param points those in each index
     */
    public record Entry(Kind kind, String label, List<Double> points) {}

    /** What a line stands for. */
    public enum Kind {
        /** A number. */
        VALUE,
        /** A number beyond those of the fit. */
        BEYOND,
        /** A level. */
        LEVEL,
        /** Any level that is not listed. */
        OTHER,
        /** A gap. */
        GAP
    }

    /**
     * A column that is added to the score.
     *
     * @param isExposure whether its logarithm is
     */
    public record Offset(String name, boolean isExposure) {}

    /** How the indices give the scores. */
    public sealed interface Link {}

    /**
     * The model is additive, and its points are given on the scale of the score, which is their sum.
     *
     * @param factor the score is this times the index that a model projects a row to, plus the shift
     */
    public record Sum(double factor, double shift) implements Link {}

    /**
     * Each score is a weighted sum of the indices.
     *
     * @param weights a row for each score, with the constant last
     */
    public record Affine(Matrix weights) implements Link {}

    /**
     * The scores at some values of one or two indices. Straight lines join them, and they stay level beyond the ends.
     *
     * @param axes the ascending values of each index
     * @param scores for each score, a row for each value of the first index, with an entry for each value of the second
     * @param decimals those to which they are rounded
     */
    public record Grid(List<List<Double>> axes, List<Matrix> scores, int decimals) implements Link {}

    /**
     * A link of three or more indices, which no table can hold.
     *
     * @param each the scores along each index, with the others at their bases
     */
    public record Profiles(List<Grid> each) implements Link {}

    /** Returns whether each column multiplies the prediction by the exponential of its points. */
    public boolean hasRelativities() {
        return scale == Scale.LOG && link instanceof Sum;
    }
}
