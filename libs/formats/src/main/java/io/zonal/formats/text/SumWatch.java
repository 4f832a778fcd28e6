package io.zonal.formats.text;

import io.zonal.api.data.RowTags;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Encodes rows as another encoder does, and notices a last row without a name that sums the others. */
final class SumWatch implements RowEncoder {
    private static final long serialVersionUID = 1;

    /** A total may be rounded, or be the sum of values that were rounded afterwards. */
    private static final double TOLERANCE = 1e-3;

    private static final int FEWEST_TERMS = 4;

    private final RowEncoder encoder;

    /** For each predictor, and last for the target. */
    private final double[] latest;

    private final double[] sums;
    private final long[] terms;
    private long line;

    SumWatch(RowEncoder encoder) {
        this.encoder = encoder;
        this.latest = new double[encoder.width() + 1];
        this.sums = new double[latest.length];
        this.terms = new long[latest.length];
    }

    @Override
    public int width() {
        return encoder.width();
    }

    @Override
    public List<RowTags.Kind> tags() {
        return encoder.tags();
    }

    @Override
    public double encode(Row row, double[] predictors, long[] gaps) {
        double target = encoder.encode(row, predictors, gaps);
        for (int j = 0; j < latest.length; j++) {
            if (Math.abs(latest[j]) > 0) {
                sums[j] += latest[j];
                terms[j]++;
            }
        }
        System.arraycopy(predictors, 0, latest, 0, latest.length - 1);
        latest[latest.length - 1] = target;
        line = row.position();
        return target;
    }

    /** Returns the last line if two or more of its values, and at least half, are the sums of those above. */
    OptionalLong total() {
        long filled = Arrays.stream(latest).filter(value -> Math.abs(value) > 0).count();
        long matches = IntStream.range(0, latest.length)
                .filter(j -> terms[j] >= FEWEST_TERMS && Math.abs(latest[j] - sums[j]) < TOLERANCE * Math.abs(sums[j]))
                .count();
        return matches >= 2 && 2 * matches >= filled ? OptionalLong.of(line) : OptionalLong.empty();
    }
}
