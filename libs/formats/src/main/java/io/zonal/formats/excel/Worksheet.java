package io.zonal.formats.excel;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.tables.source.Names;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;

/** Copies one sheet to CSV, line for row. A cell that was merged downwards gives its value to each of its rows. */
final class Worksheet {
    private final Book book;

    /** The last row of each merged cell, by its first cell. */
    private final Map<Address, Integer> merged = new HashMap<>();

    /** The merged cell that reaches the present row, by its column. */
    private final Map<Integer, Filling> fillings = new HashMap<>();

    private final BitSet hiddenColumns = new BitSet();
    private long hiddenRows;
    private int width;

    private record Filling(String text, int lastRow) {}

    Worksheet(Book book) {
        this.book = book;
    }

    /** The merged cells are listed after the rows, so they take a pass of their own. */
    void readLayout(XmlPart part) throws XMLStreamException {
        while (part.next()) {
            if (part.is("mergeCell") && part.get("ref").contains(":")) {
                String[] ends = part.get("ref").split(":", 2);
                merged.put(Address.of(ends[0]), Address.of(ends[1]).row());
            } else if (part.is("col") && part.isSet("hidden")) {
                int last = Math.max(0, Math.min(Address.MOST_COLUMNS, Integer.parseInt(part.get("max"))));
                hiddenColumns.set(Math.max(0, Math.min(last, Integer.parseInt(part.get("min")) - 1)), last);
            }
        }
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
                column = part.get("r").isEmpty()
                        ? column + 1
                        : Address.of(part.get("r")).column();
                Address address = new Address(column, row);
                String text = CharMatcher.anyOf("\r\n").replaceFrom(text(part, address), ' ');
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

    private String text(XmlPart part, Address address) throws XMLStreamException {
        String type = part.get("t");
        int style = part.get("s").isEmpty() ? 0 : Integer.parseInt(part.get("s"));
        String value = "";
        boolean isFormula = false;
        while (part.nextWithin("c")) {
            isFormula |= part.is("f");
            value = part.is("v") ? part.text() : part.is("is") ? part.styledText() : value;
        }
        if (value.isEmpty()) {
            if (isFormula && !type.equals("str") && !type.equals("inlineStr")) {
                throw new BadInputException("the formula in " + address
                        + " has no saved value; open the workbook in a spreadsheet, and save it again");
            }
            return "";
        }
        return switch (type) {
            case "s" -> book.string(Integer.parseInt(value.strip()));
            case "b" -> value.equals("1") || value.equals("true") ? "TRUE" : "FALSE";
            case "", "n" -> book.number(value, style);
            default -> value;
        };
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
