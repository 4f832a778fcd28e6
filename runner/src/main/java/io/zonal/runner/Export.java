package io.zonal.runner;

import io.zonal.api.Notice;
import io.zonal.export.Formula;
import io.zonal.export.PythonPrinter;
import io.zonal.export.SqlPrinter;
import io.zonal.export.WorkbookPrinter;
import io.zonal.model.FittedModel;
import io.zonal.tables.source.Names;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * A model in other languages, which need nothing of Zonal. Each gives {@code prediction}, and for classes {@code p(CLASS)}. They read
 * plain numbers, and dates that are written in digits. A row with any other cell gets no prediction.
 */
public final class Export {
    /** A workbook has formulas for so many rows, unless told otherwise. */
    public static final int USUAL_ROWS = 1000;

    /** A query selects from this table, unless told otherwise. */
    public static final String USUAL_TABLE = "data";

    private final Formula formula;
    private final List<String> formatted;

    Export(List<FittedModel> models) {
        this.formula = new Formula(models);
        this.formatted = models.stream()
                .flatMap(model -> model.usedColumns().stream()
                        .filter(model.coding().forms().byName()::containsKey))
                .distinct()
                .toList();
    }

    /** Returns a warning if the fit read numbers with a unit or a decimal comma, which an export takes only as plain ones. */
    public List<Notice> notices() {
        return formatted.isEmpty()
                ? List.of()
                : List.of(
                        new Notice(
                                "the fit read " + Names.quoted(formatted)
                                        + " with units, separators or decimal commas; the export takes them as plain numbers, such as 1234.5, and 48 for 48%"));
    }

    /** Returns one query for SQLite or PostgreSQL, over a table whose name may follow its schema and a point. It first copies some columns. */
    public String sql(String table, List<String> kept) {
        return SqlPrinter.print(formula, table, kept);
    }

    /** Returns one file of Python, whose {@code predict(row)} takes a dict and returns one. */
    public String python() {
        return PythonPrinter.print(formula);
    }

    /** Writes a workbook with live formulas for so many rows, and leaves the stream open. */
    public void writeWorkbook(OutputStream out, int rows) throws IOException {
        WorkbookPrinter.write(formula, rows, out);
    }
}
