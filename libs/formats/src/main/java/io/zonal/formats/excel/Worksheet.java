package io.zonal.formats.excel;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.WrittenNumber;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/** Copies one sheet to CSV, line for row. A cell that was merged downwards gives its value to each of its rows. */
final class Worksheet {
    private static final Pattern LIKE_THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

    private final Book book;

    /** The last row of each merged cell, by its first cell. */
    private final Map<Address, Integer> merged = new HashMap<>();

    /** The merged cell that reaches the present row, by its column. */
    private final Map<Integer, Filling> fillings = new HashMap<>();

    private final BitSet hiddenColumns = new BitSet();

    /** The columns in which some text spells a number, perhaps with another decimal mark than the stored numbers have. */
    private final BitSet spelt = new BitSet();

    /** The first formula of each column, and the columns in which some formula has another value than 0. */
    private final Map<Integer, Address> formulas = new TreeMap<>();

    private final BitSet calculated = new BitSet();
    private long hiddenRows;
    private int width;

    private record Filling(String text, int lastRow) {}

    Worksheet(Book book) {
        this.book = book;
    }

    /** The merged cells are listed after the rows, so they take a pass of their own. */
    void readLayout(XmlPart part) throws XMLStreamException {
        int column = -1;
        while (part.next()) {
            if (part.is("row")) {
                column = -1;
            } else if (part.is("c")) {
                column = column(part, column);
                if (List.of("s", "str", "inlineStr").contains(part.get("t")) && !spelt.get(column)) {
                    spelt.set(
                            column,
                            WrittenNumber.of(SheetCell.read(part).text(book).strip())
                                    .isPresent());
                }
            } else if (part.is("mergeCell") && part.get("ref").contains(":")) {
                String[] ends = part.get("ref").split(":", 2);
                merged.put(Address.of(ends[0]), Address.of(ends[1]).row());
            } else if (part.is("col") && part.isSet("hidden")) {
                int last = Math.max(0, Math.min(Address.MOST_COLUMNS, Integer.parseInt(part.get("max"))));
                hiddenColumns.set(Math.max(0, Math.min(last, Integer.parseInt(part.get("min")) - 1)), last);
            }
        }
    }

    private static int column(XmlPart part, int before) {
        return part.get("r").isEmpty() ? before + 1 : Address.of(part.get("r")).column();
    }

    /** Returns the columns in which some text spells a number. In all others, the decimal mark is a point. */
    BitSet spelt() {
        return spelt;
    }

    /** A workbook leaves out empty rows, and the empty cells at the end of a row. */
    void copy(XmlPart part, CsvWriter csv) throws XMLStreamException {
        int written = 0;
        while (part.next()) {
            if (part.is("row")) {
                int row = new Address(0, part.get("r").isEmpty() ? written + 1 : Integer.parseInt(part.get("r"))).row();
                if (row <= written) {
                    throw XmlPart.damaged("its rows are out of order");
                }
                for (written++; written < row; written++) {
                    csv.writeRecord("");
                }
                boolean isHidden = part.isSet("hidden");
                List<String> cells = cells(part, row);
                hiddenRows += isHidden && !cells.isEmpty() ? 1 : 0;
                width = Math.max(width, cells.size());
                csv.writeRecord(cells.isEmpty() ? List.of("") : padded(cells, width));
            }
        }
        // A program that cannot calculate, such as XlsxWriter, saves 0 for every formula.
        formulas.forEach((column, first) -> {
            if (book.awaitsCalculation() && !calculated.get(column)) {
                throw uncalculated(first);
            }
        });
    }

    private static BadInputException uncalculated(Address formula) {
        return new BadInputException("the formula in " + formula
                + " has no saved value; open the workbook in a spreadsheet, and save it again");
    }

    private static List<String> padded(List<String> cells, int size) {
        cells.addAll(Collections.nCopies(Math.max(0, size - cells.size()), ""));
        return cells;
    }

    private List<String> cells(XmlPart part, int row) throws XMLStreamException {
        List<String> cells = new ArrayList<>();
        int column = -1;
        while (part.nextWithin("row")) {
            if (part.is("c")) {
                column = column(part, column);
                Address address = new Address(column, row);
                String text = CharMatcher.anyOf("\r\n").trimAndCollapseFrom(text(SheetCell.read(part), address), ' ');
                if (!text.isEmpty()) {
                    padded(cells, column + 1).set(column, text);
                    Integer lastRow = merged.get(address);
                    if (lastRow != null) {
                        fillings.put(column, new Filling(text, lastRow));
                    }
                }
            }
        }
        fillings.values().removeIf(filling -> filling.lastRow() < row);
        fillings.forEach((j, filling) -> padded(cells, j + 1).set(j, filling.text()));
        return cells;
    }

    private String text(SheetCell cell, Address address) {
        if (cell.isFormula()) {
            if (cell.value().isEmpty()
                    && !cell.type().equals("str")
                    && !cell.type().equals("inlineStr")) {
                throw uncalculated(address);
            }
            formulas.putIfAbsent(address.column(), address);
            calculated.set(
                    address.column(),
                    calculated.get(address.column()) || !cell.value().equals("0"));
        }
        String text = cell.text(book);
        // Another 0 keeps 2.161 from being taken for thousands, as the text beside it may be.
        return cell.isNumber()
                        && spelt.get(address.column())
                        && LIKE_THOUSANDS.matcher(text).matches()
                ? text + "0"
                : text;
    }

    /** Names what was read although the user may not see it. */
    List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        if (hiddenRows > 0) {
            notices.add(new Notice(hiddenRows + (hiddenRows == 1 ? " row is" : " rows are")
                    + " hidden or filtered out, but read like the others; delete what is not to be used"));
        }
        List<String> columns =
                hiddenColumns.get(0, width).stream().mapToObj(Address::letters).toList();
        if (!columns.isEmpty()) {
            notices.add(new Notice("hidden columns (" + Names.listed(columns) + ") were read like the others"));
        }
        return notices;
    }
}
