package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.dates.DateColumn;
import io.zonal.tables.dates.Dates;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.NumberForm;
import io.zonal.tables.source.NumberForms;
import io.zonal.tables.source.RowSource;
import io.zonal.tables.source.StoredRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a source for a fit. It counts the cells of columns that are not plainly measurements, and then stores the rows. */
public final class RowReader {
    private final RowSource source;
    private final List<Field> fields;
    private final DateFinder finder;
    private ColumnSelection selection;
    private final List<Notice> notices = new ArrayList<>();
    private final Map<Integer, CellCounts> counts = new TreeMap<>();

    /** Prepares to read the columns that the user chose. */
    public RowReader(RowSource source, ColumnSelection selection) {
        this.source = source;
        this.fields = source.fields();
        this.selection = selection;
        this.finder = new DateFinder(source, selection.codes());
    }

    /** Reads the rows, in one pass if every column is plainly a measurement, and otherwise usually in two, or with dates in three. */
    public TypedRows read() {
        if (fields.size() < 2) {
            BadInputException fault =
                    new BadInputException("found only one column, and a fit needs a target and a predictor");
            throw fields.get(0).type() == Field.Type.UNTYPED ? fault.mendedBy(Setting.SEPARATOR) : fault;
        }
        count(IntStream.range(0, fields.size()).filter(this::isInDoubt).boxed().toList());
        passOverRemarks();
        while (true) {
            try {
                finder.survey(IntStream.range(0, fields.size())
                        .filter(this::holdsDates)
                        .boxed()
                        .toList());
                return store(
                        IntStream.range(0, fields.size()).mapToObj(this::typed).toList());
            } catch (RuntimeException failure) {
                count(List.of(CellEncoder.LateWord.behind(failure).orElseThrow(() -> failure)));
            }
        }
    }

    private void passOverRemarks() {
        List<String> remarks = new ArrayList<>();
        while (!selection.isTargetNamed()
                && selection.predictors().size() > 1
                && selection.insisted().isEmpty()
                && holdsRemarks(selection.target())) {
            remarks.add(fields.get(selection.target()).name());
            selection = selection.withEarlierTarget();
        }
        if (!remarks.isEmpty()) {
            notices.add(new Notice(
                    Names.quoted(remarks) + " seems to hold remarks, so it was left out, and the target is '"
                            + fields.get(selection.target()).name() + "'",
                    Setting.TARGET));
        }
    }

    private boolean holdsRemarks(int column) {
        CellCounts counted = counts.get(column);
        return counted != null && !selection.insistsOn(column) && Remarks.fill(fields.get(column), counted);
    }

    private boolean isInDoubt(int column) {
        Field field = fields.get(column);
        boolean isPredictor = selection.predictors().contains(column) && !isRowNames(column);
        boolean isTarget = selection.targets().contains(column);
        boolean mayIdentify = (isPredictor || isTime(column)) && ColumnTyping.hasTellingName(field);
        return (isPredictor || isTarget || isTime(column) || isNumericTag(column))
                && field.type() != Field.Type.OTHER
                && field.type() != Field.Type.BOOLEAN
                && (selection.categorical().contains(column)
                        || ColumnTyping.isInDoubt(field)
                        || mayIdentify
                        || (isTarget && ColumnTyping.mayBeTicked(field)));
    }

    private boolean isTime(int column) {
        return Objects.equals(selection.tags().get(Role.TIME), column);
    }

    /** The parts of a date have no gradients. */
    private boolean holdsDates(int column) {
        boolean isWanted = isTime(column)
                || (selection.predictors().contains(column)
                        && !isRowNames(column)
                        && selection.gradients().isEmpty());
        return isWanted && isDate(column);
    }

    private boolean isDate(int column) {
        CellCounts counted = counts.get(column);
        if (counted == null) {
            return fields.get(column).type() == Field.Type.DATE;
        }
        ColumnTyping typing = typing(column, counted);
        return typing.isDate() || (isTime(column) && typing.holdsWords());
    }

    private boolean isNumericTag(int column) {
        return selection.tags().entrySet().stream()
                .anyMatch(tag -> tag.getValue() == column && TagEncoder.holdsNumbers(tag.getKey()));
    }

    private boolean isRowNames(int column) {
        return source.holdsRowNames(column) && !selection.insistsOn(column);
    }

    private void count(List<Integer> columns) {
        if (columns.isEmpty()) {
            return;
        }
        CellCounts[] counted = source.accumulate(new CellCounts.OfColumns(columns, selection.codes()));
        DroppedRows.requireRows(counted[0].gaps + counted[0].values);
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
        if (role == Role.PREDICTOR && isDate(column)) {
            return finder.predictor(column)
                    .map(dates -> TypedColumn.unread(
                            field.name(),
                            dates.parts().isEmpty() ? Role.CONSTANT : Role.DATE,
                            dates.parts().isEmpty() ? "has one value" : ""))
                    .orElseGet(() -> unreadable(
                            field,
                            Role.DATE,
                            holdsDates(column)
                                    ? "holds no whole dates or times"
                                    : "holds dates or times, which have no gradient",
                            selection.insisted().contains(column)));
        }
        CellCounts counted = counts.get(column);
        if (counted != null) {
            ColumnTyping typing = typing(column, counted);
            return role == Role.TARGET
                    ? typing.asTarget()
                    : typing.asPredictor(selection.insisted().contains(column), insisted);
        }
        return switch (field.type()) {
            case BOOLEAN -> TypedColumn.booleans(field.name(), role, insisted);
            case DATE -> unreadable(field, Role.DATE, "holds dates or times", insisted);
            case OTHER -> unreadable(field, Role.UNUSABLE, "holds neither numbers nor text", insisted);
            default ->
                selection.numeric().contains(column) || selection.gradients().containsKey(field.name())
                        ? TypedColumn.amounts(field.name(), role, insisted)
                        : TypedColumn.numbers(field.name(), role, insisted);
        };
    }

    private ColumnTyping typing(int column, CellCounts counted) {
        return new ColumnTyping(
                fields.get(column),
                counted,
                selection.categorical().contains(column)
                        || (fields.get(column).type() == Field.Type.CATEGORY
                                && !selection.numeric().contains(column)),
                selection.numeric().contains(column));
    }

    /** Returns the forms of the columns that are read as numbers, and says what was decided about those and about levels. */
    private NumberForms forms(List<TypedColumn> columns, List<Notice> said) {
        Map<String, NumberForm> forms = new LinkedHashMap<>();
        List<String> decisions = new ArrayList<>();
        counts.forEach((j, counted) -> {
            TypedColumn column = columns.get(j);
            if (column.role() == Role.TARGET && counted.isTickedOrBlank()) {
                said.add(new Notice("the target '" + column.name() + "' is blank wherever it is not "
                        + Cells.quoted(column.levels().get(1)) + ", so the blanks were read as the other class"));
            } else if (column.hasLevels()) {
                said.addAll(
                        column.levels().isEmpty()
                                ? List.of()
                                : typing(j, counted).noticesOfLevels());
            } else if (holdsNumbers(column)) {
                counted.spellings.form(fields.get(j).decimalMark()).ifPresent(form -> {
                    forms.put(column.name(), form);
                    counted.spellings
                            .decision(form)
                            .ifPresent(read -> decisions.add("in '" + column.name() + "', " + read));
                });
            }
        });
        if (!decisions.isEmpty()) {
            said.add(new Notice("numbers were read as in these examples: " + Names.few(decisions, "; ")));
        }
        return new NumberForms(forms);
    }

    private static TypedColumn unreadable(Field field, Role role, String reason, boolean insisted) {
        if (insisted) {
            throw new BadInputException("column '" + field.name() + "' " + reason + ", so it cannot be used");
        }
        return TypedColumn.unread(field.name(), role, reason);
    }

    /** Returns the column of each date that gives predictors, by its position. */
    private Map<Integer, DateColumn> dates(List<TypedColumn> columns) {
        Map<Integer, DateColumn> dates = new TreeMap<>();
        for (int j = 0; j < columns.size(); j++) {
            Role role = columns.get(j).role();
            if (role == Role.TIME
                    && selection.gradients().isEmpty()
                    && !selection.excluded().contains(j)) {
                dates.put(j, finder.time(j));
            } else if (role == Role.DATE && columns.get(j).reason().isEmpty()) {
                dates.put(j, finder.predictor(j).orElseThrow());
            }
        }
        dates.values().stream()
                .flatMap(column -> column.partNames().stream())
                .filter(source.names()::contains)
                .findFirst()
                .ifPresent(name -> {
                    throw new BadInputException(
                            "column '" + name + "' has the name that a part of a date gets; rename it");
                });
        return dates;
    }

    private TypedRows store(List<TypedColumn> columns) {
        String target = fields.get(selection.target()).name();
        Map<Integer, DateColumn> byPosition = dates(columns);
        Dates dates = new Dates(List.copyOf(byPosition.values()));
        List<TypedColumn> all = new ArrayList<>();
        List<Integer> origins = new ArrayList<>();
        for (int j = 0; j < columns.size(); j++) {
            all.add(columns.get(j));
            Optional.ofNullable(byPosition.get(j))
                    .ifPresent(column -> column.parts().forEach(part -> all.add(TypedColumn.partOf(column, part))));
            origins.addAll(Collections.nCopies(all.size() - origins.size(), j));
        }
        if (all.stream().noneMatch(column -> column.role() == Role.PREDICTOR)) {
            throw new BadInputException(columns.stream()
                    .filter(column -> !column.reason().isEmpty())
                    .map(column -> "no predictor is left: column '" + column.name() + "' " + column.reason())
                    .findFirst()
                    .orElse("there is no predictor beside the target '" + target + "'"));
        }
        List<Notice> decided = new ArrayList<>();
        NumberForms forms = forms(columns, decided);
        StoredRows read = source.store(new CellEncoder(
                columns,
                all,
                IntStream.range(0, fields.size())
                        .filter(j -> !counts.containsKey(j))
                        .boxed()
                        .collect(Collectors.toMap(j -> j, j -> fields.get(j).type())),
                new TagEncoder(
                        source,
                        selection,
                        Optional.ofNullable(selection.tags().get(Role.TIME)).map(finder::time),
                        j -> Optional.ofNullable(counts.get(j))
                                .filter(CellCounts::isTickedOrBlank)
                                .isPresent()),
                selection.codes(),
                forms,
                dates));
        notices.addAll(0, source.notices());
        notices.addAll(decided);
        StoredRows stored = DroppedRows.counted(read, selection, target, notices);
        return new TypedRows(
                all,
                new StoredRows(
                        stored.seen(),
                        stored.kept(),
                        origins.stream().map(stored.gaps()::get).toList(),
                        stored.blocks()),
                notices,
                selection.codes(),
                withCommas(forms, columns),
                dates,
                source.places());
    }

    /** The source reads plain decimal commas itself, but the model has to know of them. */
    private NumberForms withCommas(NumberForms forms, List<TypedColumn> columns) {
        Map<String, NumberForm> all = new LinkedHashMap<>(forms.byName());
        IntStream.range(0, columns.size())
                .filter(j -> fields.get(j).decimalMark() == ',' && holdsNumbers(columns.get(j)))
                .forEach(j -> all.putIfAbsent(fields.get(j).name(), new NumberForm(',', "")));
        return new NumberForms(all);
    }

    private static boolean holdsNumbers(TypedColumn column) {
        return !column.hasLevels()
                && (column.role() == Role.PREDICTOR
                        || column.role() == Role.TARGET
                        || TagEncoder.holdsNumbers(column.role()));
    }
}
