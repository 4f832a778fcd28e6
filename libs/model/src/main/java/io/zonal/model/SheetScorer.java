package io.zonal.model;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.tables.coding.CodedRow;
import io.zonal.tables.coding.RowCoder;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Codes each row of a sheet for a model, and goes on past those that cannot be scored. */
public final class SheetScorer {
    private static final int NAMED_FAULTS = 3;

    private final FittedModel model;
    private final Sheet sheet;
    private final RowCoder coder;
    private final List<String> faults = new ArrayList<>();
    private Optional<Setting> remedy = Optional.empty();
    private long rows;
    private long failed;
    private long unusual;
    private String firstUnusual = "";

    /** Finds the model's columns in the sheet. */
    public SheetScorer(FittedModel model, Sheet sheet) {
        this.model = model;
        this.sheet = sheet;
        this.coder = model.coderFor(sheet.names(), sheet.isNamed());
    }

    /** Hands over each row, with its coding unless it cannot be scored, and returns the warnings. */
    public List<Notice> forEach(BiConsumer<Row, Optional<CodedRow>> reader) {
        sheet.forEach(row -> reader.accept(row, code(row)));
        return notices();
    }

    /** Returns a row whose numbers and gaps are read as in the fit. */
    Row asInFit(Row row) {
        return coder.asInFit(row);
    }

    /** Returns the warnings on the rows so far. */
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>(sheet.isNamed() ? sheet.notices() : List.of());
        notices.addAll(coder.notices());
        if (unusual > 0) {
            notices.add(new Notice(
                    unusual + (unusual == 1 ? " row has" : " rows have")
                            + " values that are each in range, but unlike any row of the fit together (first "
                            + firstUnusual + ")",
                    Setting.OUTSIDE));
        }
        if (failed > 0) {
            String text = failed + " of " + rows + " rows could not be scored: " + String.join("; ", faults)
                    + (failed > faults.size() ? "; ..." : "");
            notices.add(remedy.map(setting -> new Notice(text, setting)).orElse(new Notice(text)));
        }
        return notices;
    }

    /** Codes the next row, unless it cannot be scored. */
    public Optional<CodedRow> code(Row row) {
        rows++;
        try {
            return Optional.of(withCombination(coder.code(row), row));
        } catch (BadInputException fault) {
            String cause = String.valueOf(fault.getMessage());
            if (failed++ < NAMED_FAULTS) {
                faults.add(cause.startsWith(row.place()) ? cause : row.place() + ": " + cause);
                remedy = remedy.or(fault::setting);
            }
            return Optional.empty();
        }
    }

    private CodedRow withCombination(CodedRow coded, Row row) {
        List<Integer> columns = coded.outside().isEmpty() && model.facts().isPresent()
                ? model.facts().get().envelope().columnsOutside(coded.values())
                : List.of();
        if (columns.isEmpty()) {
            return coded;
        }
        List<String> names = model.coding().sources(columns.stream().mapToInt(k -> k));
        firstUnusual = unusual++ == 0 ? Names.quoted(names) + " at " + row.place() : firstUnusual;
        return new CodedRow(coded.values(), coded.offset(), names, coded.written());
    }
}
