package io.zonal.formats.text;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.formats.files.Format;
import io.zonal.formats.files.Limits;
import io.zonal.formats.files.Scratch;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.Sheet;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** A workbook of Excel. Its sheet is turned into CSV, line for row, so that titles and names are found in one way. */
public final class Workbook {
    private static final int MOST_ROWS = 1 << 20;

    /** What a format prints as it stands: quoted text, escapes, and colours or locales in brackets. */
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^\\]]*\\]|General");

    private static final Pattern DATE_PART = Pattern.compile("[dmyhs]", Pattern.CASE_INSENSITIVE);

    private Workbook() {}

    public static Sheet open(Path file, Format format, Scratch scratch) throws IOException {
        format.allowOnly("a workbook", Setting.SHEET, Setting.HEADER, Setting.SKIP);
        List<Notice> warnings = new ArrayList<>();
        Path csv;
        try (ReadableWorkbook book = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false))) {
            List<String> visible = book.getSheets()
                    .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                    .map(sheet -> sheet.getName())
                    .toList();
            String name = format.sheet().orElseGet(() -> visible.get(0));
            var sheet = book.findSheet(name).orElseThrow(() -> Names.unknown("sheet", name, visible));
            if (format.sheet().isEmpty() && visible.size() > 1) {
                warnings.add(new Notice(
                        "only the sheet '" + name + "' was read, of " + Names.listed(visible), Setting.SHEET));
            }
            csv = scratch.write(out -> {
                try (Stream<Row> rows = sheet.openStream();
                        CsvWriter writer = CsvWriter.builder().build(out)) {
                    copy(rows.iterator(), writer);
                }
            });
        } catch (BadInputException fault) {
            throw fault;
        } catch (RuntimeException fault) {
            throw new BadInputException("the workbook is damaged: " + fault.getMessage(), fault);
        }
        return new DelimitedSheet(csv, format.ofWorksheet(), warnings);
    }

    /** A workbook leaves out empty rows, and the empty cells at the end of a row. */
    private static void copy(Iterator<Row> rows, CsvWriter csv) {
        int width = 0;
        int written = 0;
        while (rows.hasNext()) {
            Row row = rows.next();
            if (row.getRowNum() > MOST_ROWS) {
                throw Limits.exceeded("the sheet", MOST_ROWS, "rows");
            }
            for (written++; written < row.getRowNum(); written++) {
                csv.writeRecord("");
            }
            List<String> cells = new ArrayList<>(
                    row.stream().map(cell -> cell == null ? "" : text(cell)).toList());
            while (cells.size() > width && cells.get(cells.size() - 1).isEmpty()) {
                cells.remove(cells.size() - 1);
            }
            width = Math.max(width, cells.size());
            cells.addAll(Collections.nCopies(width - cells.size(), ""));
            csv.writeRecord(cells);
        }
    }

    private static String text(Cell cell) {
        if (cell.getValue() == null && cell.getFormula() != null) {
            throw new BadInputException("the formula in " + cell.getAddress()
                    + " has no saved value; open the workbook in a spreadsheet, and save it again");
        }
        if (cell.getValue() instanceof Boolean truth) {
            return truth ? "TRUE" : "FALSE";
        }
        String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
        boolean isDate = cell.getValue() instanceof BigDecimal
                && DATE_PART.matcher(LITERAL.matcher(format).replaceAll("")).find();
        return isDate ? cell.asDate().toString() : CharMatcher.anyOf("\r\n").replaceFrom(cell.getText(), ' ');
    }
}
