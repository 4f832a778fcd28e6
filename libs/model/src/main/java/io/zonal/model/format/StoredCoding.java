package io.zonal.model.format;

import io.zonal.api.Matrix;
import io.zonal.tables.Missing;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.tables.coding.OffsetCoding;
import io.zonal.tables.dates.DateColumn;
import io.zonal.tables.dates.DateForm;
import io.zonal.tables.dates.DatePart;
import io.zonal.tables.dates.Dates;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.NumberForm;
import io.zonal.tables.source.NumberForms;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Coding}, as a file has it. Format 3 has no {@code offsets}, {@code farValues} or {@code dates}, and may lack {@code numberForms}. */
record StoredCoding(
        boolean fillsGaps,
        List<Column> columns,
        @Nullable List<String> missingValues,
        @Nullable List<List<Double>> ranges,
        @Nullable List<Form> numberForms,
        List<Offset> offsets,
        List<Far> farValues,
        List<Dated> dates) {
    /** Each part is among the columns. */
    record Dated(String column, String form, List<String> parts) {
        static Dated of(DateColumn column) {
            return new Dated(
                    column.name(),
                    column.form().name(),
                    column.parts().stream().map(DatePart::name).toList());
        }

        DateColumn toColumn() {
            return new DateColumn(
                    column,
                    DateForm.valueOf(form),
                    parts.stream().map(DatePart::valueOf).toList());
        }
    }

    /** They follow the other columns. */
    record Offset(String name, boolean exposure) {}

    record Form(String column, String decimalMark, String unit) {}

    /** It has either numbers or levels. */
    record Column(
            String name,
            @Nullable Numbers numbers,
            @Nullable Levels levels) {}

    record Numbers(int inputs, @Nullable Double fill, long gaps) {}

    record Far(String column, List<Double> values) {}

    /** {@code groups} and {@code rows} have an entry for each name, one for any other value, and one for a gap. */
    record Levels(List<String> names, boolean truthValues, boolean complete, List<Integer> groups, List<Long> rows) {}

    static StoredCoding of(Coding coding) {
        return new StoredCoding(
                coding.missing() == Missing.FILL,
                coding.columns().stream()
                        .filter(column -> !(column instanceof OffsetCoding))
                        .map(StoredCoding::stored)
                        .toList(),
                coding.codes().codes(),
                coding.ranges().map(NestedLists::lists).orElse(null),
                coding.forms().byName().isEmpty()
                        ? null
                        : coding.forms().byName().entrySet().stream()
                                .map(form -> new Form(
                                        form.getKey(),
                                        String.valueOf(form.getValue().decimalMark()),
                                        form.getValue().unit()))
                                .toList(),
                coding.columns().stream()
                        .flatMap(column -> column instanceof OffsetCoding offset
                                ? Stream.of(new Offset(offset.name(), offset.isExposure()))
                                : Stream.empty())
                        .toList(),
                coding.columns().stream()
                        .flatMap(column -> column instanceof NumberCoding number
                                        && !number.farValues().isEmpty()
                                ? Stream.of(new Far(number.name(), number.farValues()))
                                : Stream.empty())
                        .toList(),
                coding.dates().columns().stream().map(Dated::of).toList());
    }

    private static Column stored(ColumnCoding column) {
        if (column instanceof NumberCoding number) {
            return new Column(
                    number.name(),
                    new Numbers(number.width(), Double.isNaN(number.fill()) ? null : number.fill(), number.gaps()),
                    null);
        }
        LevelCoding levels = (LevelCoding) column;
        return new Column(
                levels.name(),
                null,
                new Levels(
                        levels.levels(),
                        levels.isBoolean(),
                        levels.listsAll(),
                        levels.slots().stream().map(LevelCoding.Slot::group).toList(),
                        levels.slots().stream().map(LevelCoding.Slot::rows).toList()));
    }

    Coding toCoding() {
        Coding coding = withoutRanges();
        return ranges == null ? coding : coding.withRanges(NestedLists.matrix(ranges, columns.size(), 2));
    }

    /** Format 3 has a range for each input. */
    Coding toOlderCoding() {
        Coding coding = withoutRanges();
        if (ranges == null) {
            return coding;
        }
        Matrix ofInputs = NestedLists.matrix(ranges, coding.width(), 2);
        return coding.withRanges(Matrix.of(
                columns.size(),
                2,
                (k, end) -> coding.columns().get(k).width() == 0 ? 0 : ofInputs.get(coding.start(k), end)));
    }

    private Coding withoutRanges() {
        List<ColumnCoding> all = Stream.concat(
                        columns.stream().map(this::restored),
                        offsets.stream().map(offset -> new OffsetCoding(offset.name(), offset.exposure())))
                .toList();
        return new Coding(all, fillsGaps ? Missing.FILL : Missing.DROP)
                .withCodes(new MissingCodes(Objects.requireNonNullElse(missingValues, List.of())))
                .withForms(forms())
                .withDates(new Dates(dates.stream().map(Dated::toColumn).toList()));
    }

    private NumberForms forms() {
        Map<String, NumberForm> forms = new LinkedHashMap<>();
        for (Form form : Objects.requireNonNullElse(numberForms, List.<Form>of())) {
            forms.put(form.column(), new NumberForm(form.decimalMark().equals(",") ? ',' : '.', form.unit()));
        }
        return new NumberForms(forms);
    }

    private ColumnCoding restored(Column column) {
        Numbers numbers = column.numbers();
        Levels levels = column.levels();
        if (numbers != null) {
            return new NumberCoding(
                    column.name(),
                    numbers.inputs(),
                    Objects.requireNonNullElse(numbers.fill(), Double.NaN),
                    numbers.gaps(),
                    farValues.stream()
                            .filter(far -> far.column().equals(column.name()))
                            .flatMap(far -> far.values().stream())
                            .toList());
        }
        if (levels == null || levels.groups().size() != levels.rows().size()) {
            throw new IllegalArgumentException("'" + column.name() + "' has neither numbers nor whole levels");
        }
        return new LevelCoding(
                column.name(),
                levels.names(),
                levels.truthValues(),
                levels.complete(),
                IntStream.range(0, levels.groups().size())
                        .mapToObj(slot -> new LevelCoding.Slot(
                                levels.groups().get(slot), levels.rows().get(slot)))
                        .toList());
    }
}
