package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.data.RowTags;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.NumberForms;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowEncoder;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stores numbers as they are, and levels as their positions. */
final class CellEncoder implements RowEncoder {
    private static final long serialVersionUID = 1;

    /** Begins the key under which a level is found in any spelling. No cell begins with a space. */
    private static final String FOLDED = " ";

    private final Cell[] predictors;
    private final Cell target;
    private final int[] unread;
    private final TagEncoder tags;
    private final MissingCodes codes;
    private final UnaryOperator<Row> inForms;

    /** Signals something else in a column that began as plain numbers, whose cells now have to be counted. */
    static final class LateWord extends RuntimeException {
        private static final long serialVersionUID = 1;

        final int column;

        LateWord(int column) {
            this.column = column;
        }
    }

    /**
     * @param codes the position of each level, or null for numbers
     * @param others the code of any other value
     * @param isPresumed whether only its first cells say that it holds numbers
     */
    private record Cell(int position, String name, @Nullable Map<String, Integer> codes, int others, boolean isPresumed)
            implements Serializable {
        double read(Row row, long[] gaps) {
            double value = codes == null ? number(row) : level(row, codes);
            if (Double.isNaN(value)) {
                gaps[position]++;
            }
            return value;
        }

        private double level(Row row, Map<String, Integer> levels) {
            String cell = row.text(position);
            Integer level = levels.get(cell);
            return level != null
                    ? level
                    : row.isGap(position) ? Double.NaN : levels.getOrDefault(FOLDED + Cells.folded(cell), others);
        }

        private double number(Row row) {
            try {
                return row.boundedNumber(position, name);
            } catch (BadInputException fault) {
                throw isPresumed ? new LateWord(position) : fault;
            }
        }
    }

    CellEncoder(
            List<TypedColumn> columns,
            IntPredicate isPresumed,
            TagEncoder tags,
            MissingCodes codes,
            NumberForms forms) {
        this.inForms =
                forms.onTrainingRows(columns.stream().map(TypedColumn::name).toList());
        this.tags = tags;
        this.codes = codes;
        IntFunction<Cell> cell = j -> new Cell(
                j,
                columns.get(j).name(),
                codes(columns.get(j)),
                columns.get(j).levels().size(),
                isPresumed.test(j));
        this.predictors = positions(columns, role -> role == Role.PREDICTOR)
                .mapToObj(cell)
                .toArray(Cell[]::new);
        this.target = positions(columns, role -> role == Role.TARGET)
                .mapToObj(cell)
                .findFirst()
                .orElseThrow();
        this.unread = positions(
                        columns,
                        role -> role != Role.PREDICTOR && role != Role.TARGET && !TagEncoder.AMOUNTS.contains(role))
                .toArray();
    }

    private static IntStream positions(List<TypedColumn> columns, Predicate<Role> role) {
        return IntStream.range(0, columns.size())
                .filter(j -> role.test(columns.get(j).role()));
    }

    private static @Nullable Map<String, Integer> codes(TypedColumn column) {
        if (!column.hasLevels()) {
            return null;
        }
        Map<String, Integer> codes = new HashMap<>();
        for (int k = 0; k < column.levels().size(); k++) {
            codes.put(column.levels().get(k), k);
            codes.put(FOLDED + Cells.folded(column.levels().get(k)), k);
        }
        return codes;
    }

    @Override
    public int width() {
        return predictors.length;
    }

    @Override
    public List<RowTags.Kind> tags() {
        return tags.kinds();
    }

    @Override
    public double encode(Row given, double[] values, long[] gaps) {
        Row asRead = inForms.apply(given);
        Row row = codes.appliedTo(asRead);
        for (int k = 0; k < predictors.length; k++) {
            values[k] = predictors[k].read(row, gaps);
        }
        for (int column : unread) {
            gaps[column] += row.isGap(column) ? 1 : 0;
        }
        double label = target.read(row, gaps);
        return Double.isNaN(label) || tags.encode(asRead, codes, values, predictors.length, gaps) ? label : Double.NaN;
    }
}
