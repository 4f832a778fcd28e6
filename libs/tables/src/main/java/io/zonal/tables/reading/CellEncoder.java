package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.data.RowTags;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.dates.Dates;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Flags;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.NumberForms;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowEncoder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores numbers as they are, and levels as their positions. */
final class CellEncoder implements RowEncoder {
    private static final long serialVersionUID = 1;

    /** From here on, doubles skip whole numbers. */
    private static final double INEXACT = 0x1p53;

    /** Begins the key under which a level is found in any spelling. No cell begins with a space. */
    private static final String FOLDED = " ";

    private final Cell[] predictors;
    private final int[] positions;
    private final boolean hasLevels;
    private final Cell target;
    private final int[] unread;
    private final TagEncoder tags;
    private final MissingCodes codes;
    private final UnaryOperator<Row> inForms;
    private final Dates.Reader dates;

    /** Signals a word or a code in a column that began as plain numbers, whose cells now have to be counted. */
    static final class LateWord extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final int column;

        LateWord(int column) {
            this.column = column;
        }

        /** Returns the column of the one that caused a failure, as a cluster wraps what a task throws. */
        static Optional<Integer> behind(Throwable failure) {
            return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                    .filter(LateWord.class::isInstance)
                    .map(word -> ((LateWord) word).column)
                    .findFirst();
        }
    }

    /**
     * @param codes the position of each level; none for numbers
     * @param presumed the source's type, if only that or its first cells say that it holds numbers
     */
    private record Cell(int position, TypedColumn column, Map<String, Integer> codes, Field.@Nullable Type presumed)
            implements Serializable {
        double read(Row row, long[] gaps) {
            double value = column.hasLevels() ? level(row) : number(row);
            if (Double.isNaN(value) && position < gaps.length) {
                gaps[position]++;
            }
            return value;
        }

        private double level(Row row) {
            String cell = row.text(position);
            Integer level = codes.get(cell);
            if (level != null) {
                return level;
            }
            if (row.isGap(position)) {
                return Double.NaN;
            }
            int flag = column.kind() == TypedColumn.Kind.BOOLEANS ? Flags.among(column.levels(), cell) : -1;
            return flag >= 0
                    ? flag
                    : codes.getOrDefault(
                            FOLDED + Cells.folded(cell), column.levels().size());
        }

        private double number(Row row) {
            double value;
            try {
                value = row.boundedNumber(position, column.name());
            } catch (BadInputException fault) {
                throw presumed == Field.Type.UNTYPED ? new LateWord(position) : fault;
            }
            if (presumed != null
                    && (Math.abs(value) >= INEXACT || row.mayBeCode(position))
                    && Cells.isCode(row.text(position))) {
                throw new LateWord(position);
            }
            return value;
        }
    }

    /** Takes the columns of the source, and the same with the parts of dates among them. */
    CellEncoder(
            List<TypedColumn> own,
            List<TypedColumn> all,
            Map<Integer, Field.Type> presumed,
            TagEncoder tags,
            MissingCodes codes,
            NumberForms forms,
            Dates ofSource) {
        List<String> names = own.stream().map(TypedColumn::name).toList();
        this.inForms = forms.onTrainingRows(names);
        this.dates = ofSource.in(names);
        this.tags = tags;
        this.codes = codes;
        List<Cell> cells = new ArrayList<>();
        int next = 0;
        for (TypedColumn column : all) {
            Optional<Dates.Part> part = ofSource.part(column.name());
            int position = part.isPresent() ? dates.position(part.get()) : next++;
            cells.add(new Cell(position, column, codes(column), presumed.get(position)));
        }
        this.predictors = cells.stream()
                .filter(cell -> cell.column.role() == Role.PREDICTOR)
                .toArray(Cell[]::new);
        this.positions = Arrays.stream(predictors).mapToInt(Cell::position).toArray();
        this.hasLevels = Arrays.stream(predictors).anyMatch(cell -> cell.column.hasLevels());
        this.target = cells.stream()
                .filter(cell -> cell.column.role() == Role.TARGET)
                .findFirst()
                .orElseThrow();
        this.unread = cells.stream()
                .filter(cell -> !List.of(Role.PREDICTOR, Role.TARGET).contains(cell.column.role())
                        && !TagEncoder.AMOUNTS.contains(cell.column.role()))
                .mapToInt(Cell::position)
                .toArray();
    }

    private static Map<String, Integer> codes(TypedColumn column) {
        Map<String, Integer> codes = new HashMap<>();
        for (int k = 0; k < column.levels().size(); k++) {
            codes.put(column.levels().get(k), k);
            codes.put(FOLDED + Cells.folded(column.levels().get(k)), k);
        }
        if (column.role() == Role.TARGET && codes.containsKey(Flags.BLANK)) {
            codes.put("", codes.get(Flags.BLANK));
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
        Row row = dates.appliedTo(codes.appliedTo(asRead));
        if (hasLevels || !row.copyNumbers(positions, INEXACT, values)) {
            for (int k = 0; k < predictors.length; k++) {
                values[k] = predictors[k].read(row, gaps);
            }
        }
        for (int column : unread) {
            gaps[column] += row.isGap(column) ? 1 : 0;
        }
        double label = target.read(row, gaps);
        return Double.isNaN(label) || tags.encode(asRead, codes, values, predictors.length, gaps) ? label : Double.NaN;
    }
}
