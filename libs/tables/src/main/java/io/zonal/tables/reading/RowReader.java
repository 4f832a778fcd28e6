package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.RowSource;
import io.zonal.tables.source.StoredRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads a source for a fit. It counts the cells of columns that are not plainly measurements, and then stores the rows. */
public final class RowReader {
    private final RowSource source;
    private final List<Field> fields;
    private final Selection selection;
    private final Map<Integer, CellCounts> counts = new HashMap<>();

    /** Prepares to read the columns that the user chose. */
    public RowReader(RowSource source, Selection selection) {
        this.source = source;
        this.fields = source.fields();
        this.selection = selection;
    }

    /** Reads the rows, in one pass if every column is plainly a measurement, and otherwise usually in two. */
    public TypedRows read() {
        if (fields.size() < 2) {
            BadInputException fault =
                    new BadInputException("found only one column, and a fit needs a target and a predictor");
            throw fields.get(0).type() == Field.Type.UNTYPED ? fault.mendedBy(Setting.SEPARATOR) : fault;
        }
        count(IntStream.range(0, fields.size()).filter(this::isInDoubt).boxed().toList());
        TagEncoder tags = new TagEncoder(source, selection);
        while (true) {
            try {
                return store(
                        IntStream.range(0, fields.size()).mapToObj(this::typed).toList(), tags);
            } catch (CellEncoder.LateWord word) {
                count(List.of(word.column));
            }
        }
    }

    private boolean isInDoubt(int column) {
        Field field = fields.get(column);
        boolean isPredictor = selection.predictors().contains(column) && !isRowNames(column);
        boolean mayIdentify = isPredictor && !selection.insistsOn(column) && ColumnTyping.isNamedAsIdentifier(field);
        return (isPredictor || column == selection.target())
                && (field.type() == Field.Type.NUMBER
                        || field.type() == Field.Type.TEXT
                        || field.type() == Field.Type.UNTYPED)
                && (selection.categorical().contains(column) || ColumnTyping.isInDoubt(field) || mayIdentify);
    }

    private boolean isRowNames(int column) {
        return column == 0 && source.hasRowNames() && !selection.insistsOn(column);
    }

    private void count(List<Integer> columns) {
        if (columns.isEmpty()) {
            return;
        }
        CellCounts[] counted = source.accumulate(new CellCounts.OfColumns(columns, selection.codes()));
        requireRows(counted[0].gaps + counted[0].values);
        IntStream.range(0, counted.length).forEach(k -> counts.put(columns.get(k), counted[k]));
    }

    private TypedColumn typed(int column) {
        Field field = fields.get(column);
        for (Map.Entry<Role, Integer> tag : selection.tags().entrySet()) {
            if (tag.getValue() == column) {
                return TypedColumn.unread(field.name(), tag.getKey(), "");
            }
        }
        Role role = column == selection.target() ? Role.TARGET : Role.PREDICTOR;
        boolean insisted = role == Role.TARGET || selection.insistsOn(column);
        if (role == Role.PREDICTOR
                && (selection.targets().contains(column)
                        || !selection.predictors().contains(column))) {
            return TypedColumn.unread(field.name(), Role.EXCLUDED, "");
        }
        if (role == Role.PREDICTOR && isRowNames(column)) {
            return TypedColumn.unread(field.name(), Role.IDENTIFIER, "holds row names");
        }
        CellCounts counted = counts.get(column);
        if (counted != null) {
            ColumnTyping typing =
                    new ColumnTyping(field, counted, selection.categorical().contains(column));
            return role == Role.TARGET ? typing.asTarget() : typing.asPredictor(insisted);
        }
        return switch (field.type()) {
            case BOOLEAN -> TypedColumn.booleans(field.name(), role, insisted);
            case DATE -> unreadable(field, Role.DATE, "holds dates or times", insisted);
            case OTHER -> unreadable(field, Role.UNUSABLE, "holds neither numbers nor text", insisted);
            default -> TypedColumn.numbers(field.name(), role, insisted);
        };
    }

    private static TypedColumn unreadable(Field field, Role role, String reason, boolean insisted) {
        if (insisted) {
            throw new BadInputException("column '" + field.name() + "' " + reason + ", so it cannot be used");
        }
        return TypedColumn.unread(field.name(), role, reason);
    }

    private TypedRows store(List<TypedColumn> columns, TagEncoder tags) {
        String target = fields.get(selection.target()).name();
        if (columns.stream().noneMatch(column -> column.role() == Role.PREDICTOR)) {
            throw new BadInputException(columns.stream()
                    .filter(column -> !column.reason().isEmpty())
                    .map(column -> "no predictor is left: column '" + column.name() + "' " + column.reason())
                    .findFirst()
                    .orElse("there is no predictor beside the target '" + target + "'"));
        }
        StoredRows stored = source.store(new CellEncoder(
                columns,
                j -> j != selection.target() && fields.get(j).type() == Field.Type.UNTYPED && !counts.containsKey(j),
                tags,
                selection.codes()));
        requireRows(stored.seen());
        Integer weights = selection.tags().get(Role.WEIGHT);
        long weightless = weights == null ? 0 : stored.gaps().get(weights);
        if (stored.kept() == 0 && weightless > 0) {
            throw new BadInputException("every row has a weight of 0").mendedBy(Setting.WEIGHTS);
        }
        if (stored.kept() == 0) {
            throw new BadInputException(
                            selection.targets().size() > 1
                                    ? "no row has all the targets"
                                    : "the target '" + target + "' is missing in every row")
                    .mendedBy(Setting.TARGET);
        }
        List<Notice> notices = new ArrayList<>(source.notices());
        if (weights != null && weightless > 0) {
            notices.add(new Notice("dropped " + weightless + " of " + stored.seen() + " rows whose weight is 0"));
            List<Long> gaps = new ArrayList<>(stored.gaps());
            gaps.set(weights, 0L);
            stored = new StoredRows(stored.seen() - weightless, stored.kept(), gaps, stored.blocks());
        }
        if (selection.targets().size() > 1 && stored.kept() < stored.seen()) {
            notices.add(new Notice("dropped " + (stored.seen() - stored.kept()) + " of " + stored.seen()
                    + " rows that lack one of the targets"));
            stored = new StoredRows(stored.kept(), stored.kept(), stored.gaps(), stored.blocks());
        }
        return new TypedRows(columns, stored, notices, selection.codes(), source.places());
    }

    private static void requireRows(long rows) {
        if (rows == 0) {
            throw new BadInputException("there are no data rows");
        }
    }
}
