package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.NumberForm;
import io.zonal.tables.source.NumberForms;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowSource;
import io.zonal.tables.source.StoredRows;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a source for a fit. It counts the cells of columns that are not plainly measurements, and then stores the rows. */
public final class RowReader {
    private final RowSource source;
    private final List<Field> fields;
    private Selection selection;
    private final List<Notice> notices = new ArrayList<>();
    private final Map<Integer, CellCounts> counts = new TreeMap<>();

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
        passOverRemarks();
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
        boolean mayIdentify = isPredictor && !selection.insistsOn(column) && ColumnTyping.hasTellingName(field);
        return (isPredictor || column == selection.target() || isNumericTag(column))
                && (field.type() == Field.Type.NUMBER
                        || field.type() == Field.Type.TEXT
                        || field.type() == Field.Type.UNTYPED)
                && (selection.categorical().contains(column) || ColumnTyping.isInDoubt(field) || mayIdentify);
    }

    private boolean isNumericTag(int column) {
        return selection.tags().entrySet().stream()
                .anyMatch(tag -> tag.getValue() == column && TagEncoder.holdsNumbers(tag.getKey()));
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
            ColumnTyping typing = typing(column, counted);
            return role == Role.TARGET ? typing.asTarget() : typing.asPredictor(insisted);
        }
        return switch (field.type()) {
            case BOOLEAN -> TypedColumn.booleans(field.name(), role, insisted);
            case DATE -> unreadable(field, Role.DATE, "holds dates or times", insisted);
            case OTHER -> unreadable(field, Role.UNUSABLE, "holds neither numbers nor text", insisted);
            default -> TypedColumn.numbers(field.name(), role, insisted);
        };
    }

    private ColumnTyping typing(int column, CellCounts counted) {
        return new ColumnTyping(
                fields.get(column), counted, selection.categorical().contains(column));
    }

    /** Returns the forms of the columns that are read as numbers, and says what was decided about those and about levels. */
    private NumberForms forms(List<TypedColumn> columns, List<Notice> said) {
        Map<String, NumberForm> forms = new LinkedHashMap<>();
        List<String> decisions = new ArrayList<>();
        counts.forEach((j, counted) -> {
            TypedColumn column = columns.get(j);
            if (column.hasLevels()) {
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

    private TypedRows store(List<TypedColumn> columns, TagEncoder tags) {
        String target = fields.get(selection.target()).name();
        if (columns.stream().noneMatch(column -> column.role() == Role.PREDICTOR)) {
            throw new BadInputException(columns.stream()
                    .filter(column -> !column.reason().isEmpty())
                    .map(column -> "no predictor is left: column '" + column.name() + "' " + column.reason())
                    .findFirst()
                    .orElse("there is no predictor beside the target '" + target + "'"));
        }
        List<Notice> decided = new ArrayList<>();
        NumberForms forms = forms(columns, decided);
        StoredRows stored = source.store(new CellEncoder(
                columns,
                j -> fields.get(j).type() == Field.Type.UNTYPED && !counts.containsKey(j),
                tags,
                selection.codes(),
                forms));
        requireRows(stored.seen());
        Map<Role, Long> zeros = new EnumMap<>(Role.class);
        List<Long> gaps = new ArrayList<>(stored.gaps());
        selection.tags().forEach((role, j) -> {
            if (TagEncoder.AMOUNTS.contains(role) && gaps.get(j) > 0) {
                zeros.put(role, gaps.set(j, 0L));
            }
        });
        String amount = zeros.keySet().stream()
                .map(role -> role.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" or "));
        long weightless = zeros.values().stream().mapToLong(Long::longValue).sum();
        if (stored.kept() == 0 && weightless > 0) {
            BadInputException fault = new BadInputException("every row has " + Row.withArticle(amount) + " of zero");
            throw zeros.containsKey(Role.WEIGHT) ? fault.mendedBy(Setting.WEIGHTS) : fault;
        }
        if (stored.kept() == 0) {
            throw new BadInputException(
                            selection.targets().size() > 1
                                    ? "no row has all the targets"
                                    : "the target '" + target + "' is missing in every row")
                    .mendedBy(Setting.TARGET);
        }
        notices.addAll(0, source.notices());
        notices.addAll(decided);
        if (weightless > 0) {
            notices.add(
                    new Notice("dropped " + weightless + " of " + stored.seen() + " rows whose " + amount + " is 0"));
            stored = new StoredRows(stored.seen() - weightless, stored.kept(), gaps, stored.blocks());
        }
        if (selection.targets().size() > 1 && stored.kept() < stored.seen()) {
            notices.add(new Notice("dropped " + (stored.seen() - stored.kept()) + " of " + stored.seen()
                    + " rows that lack one of the targets"));
            stored = new StoredRows(stored.kept(), stored.kept(), stored.gaps(), stored.blocks());
        }
        return new TypedRows(columns, stored, notices, selection.codes(), withCommas(forms, columns), source.places());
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

    private static void requireRows(long rows) {
        if (rows == 0) {
            throw new BadInputException("there are no data rows");
        }
    }
}
