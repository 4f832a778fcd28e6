package io.zonal.formats.excel;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.formats.files.Archive;
import io.zonal.formats.files.Format;
import io.zonal.formats.files.Scratch;
import io.zonal.formats.text.DelimitedSheet;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.Sheet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A workbook of Excel. Its sheet is turned into CSV, so that titles, names and numbers are found in one way. */
public final class Workbook {
    private Workbook() {}

    /** Opens the sheet that the format names, or else the first visible one. */
    public static Sheet open(Archive archive, Format format, Scratch scratch) throws IOException {
        format.allowOnly("a workbook", Setting.SHEET, Setting.DECIMAL, Setting.HEADER, Setting.SKIP);
        for (String name : archive.names()) {
            archive.unpack(name, OutputStream.nullOutputStream());
        }
        Book book = new Book(archive);
        List<String> visible = book.tabs().stream()
                .filter(Book.Tab::isVisible)
                .map(Book.Tab::name)
                .toList();
        String name = format.sheet()
                .or(() -> visible.stream().findFirst())
                .orElseThrow(() -> new BadInputException("this document has no visible sheet of cells"));
        Book.Tab tab = book.tabs().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown("sheet", name, visible));
        Worksheet sheet = new Worksheet(book);
        XmlPart.read(archive, tab.member(), sheet::readLayout);
        Path csv = scratch.write(out -> {
            try (CsvWriter writer = CsvWriter.builder().build(out)) {
                XmlPart.read(archive, tab.member(), part -> sheet.copy(part, writer));
            }
        });
        List<Notice> warnings = new ArrayList<>(sheet.notices());
        if (format.sheet().isEmpty() && visible.size() > 1) {
            warnings.add(
                    0,
                    new Notice("only the sheet '" + name + "' was read, of " + Names.listed(visible), Setting.SHEET));
        }
        return new DelimitedSheet(
                csv, format.ofWorksheet(name), column -> !sheet.spelt().get(column), warnings);
    }
}
