package io.zonal.formats.excel;

import io.zonal.api.BadInputException;
import io.zonal.formats.files.Archive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;

/** What the sheets of a workbook share: their list, the strings, and the formats of numbers. */
final class Book {
    private final List<Tab> tabs = new ArrayList<>();
    private final List<String> strings = new ArrayList<>();
    private final List<CellFormat> formats = new ArrayList<>();
    private boolean startsIn1904;
    private boolean awaitsCalculation;

    /** A sheet of cells, and the member that holds it. */
    record Tab(String name, String member, boolean isVisible) {}

    private record Relation(String id, String type, String member) {
        boolean is(String kind) {
            return type.endsWith("/" + kind);
        }
    }

    Book(Archive archive) throws IOException {
        String main = relations(archive, "").stream()
                .filter(relation ->
                        relation.is("officeDocument") && relation.member().endsWith(".xml"))
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException("this document is no .xlsx workbook; save it as one, or as CSV"))
                .member();
        List<Relation> relations = relations(archive, main);
        XmlPart.read(archive, main, part -> readTabs(part, relations));
        for (Relation relation : relations) {
            if (relation.is("sharedStrings")
                    && archive.names().stream().anyMatch(relation.member()::equalsIgnoreCase)) {
                XmlPart.read(archive, relation.member(), this::readStrings);
            } else if (relation.is("styles")
                    && archive.names().stream().anyMatch(relation.member()::equalsIgnoreCase)) {
                XmlPart.read(archive, relation.member(), this::readFormats);
            }
        }
    }

    /** Those of folder/part stand in folder/_rels/part.rels, and their targets start from that folder or from the top. */
    private static List<Relation> relations(Archive archive, String member) throws IOException {
        String folder = member.substring(0, member.lastIndexOf('/') + 1);
        List<Relation> relations = new ArrayList<>();
        XmlPart.read(archive, folder + "_rels/" + member.substring(folder.length()) + ".rels", part -> {
            while (part.next()) {
                String target = part.get("Target");
                relations.add(new Relation(
                        part.get("Id"),
                        part.get("Type"),
                        com.google.common.io.Files.simplifyPath(
                                target.startsWith("/") ? target.substring(1) : folder + target)));
            }
        });
        return relations;
    }

    private void readTabs(XmlPart part, List<Relation> relations) throws XMLStreamException {
        Map<String, String> worksheets = relations.stream()
                .filter(relation -> relation.is("worksheet"))
                .collect(Collectors.toMap(Relation::id, Relation::member, (first, second) -> first));
        while (part.next()) {
            startsIn1904 |= part.is("workbookPr") && part.isSet("date1904");
            awaitsCalculation |= part.is("calcPr") && part.isSet("fullCalcOnLoad");
            String member = part.is("sheet") ? worksheets.get(part.get("id")) : null;
            if (member != null) {
                tabs.add(
                        new Tab(part.get("name"), member, List.of("", "visible").contains(part.get("state"))));
            }
        }
    }

    private void readStrings(XmlPart part) throws XMLStreamException {
        long bytes = 0;
        while (part.next()) {
            if (part.is("si")) {
                String text = part.styledText();
                bytes += 48 + 2L * text.length();
                if (bytes > Runtime.getRuntime().maxMemory() / 2) {
                    throw new BadInputException("the workbook's text takes more than half the heap; save it as CSV");
                }
                strings.add(text);
            }
        }
    }

    private void readFormats(XmlPart part) throws XMLStreamException {
        Map<String, CellFormat> custom = new HashMap<>();
        while (part.next()) {
            if (part.is("numFmt")) {
                custom.put(part.get("numFmtId"), CellFormat.ofCode(part.get("formatCode")));
            } else if (part.is("cellXfs")) {
                while (part.nextWithin("cellXfs")) {
                    if (part.is("xf")) {
                        String id = part.get("numFmtId");
                        formats.add(
                                custom.getOrDefault(id, CellFormat.builtIn(id.isEmpty() ? 0 : Integer.parseInt(id))));
                    }
                }
            }
        }
    }

    /** Returns the sheets of cells, without those that are only a chart. */
    List<Tab> tabs() {
        return tabs;
    }

    /** Returns whether its writer asks that every formula be calculated when it is opened. */
    boolean awaitsCalculation() {
        return awaitsCalculation;
    }

    String string(int index) {
        if (index < 0 || index >= strings.size()) {
            throw XmlPart.damaged("a cell refers to a text that is not there");
        }
        return strings.get(index);
    }

    /** Returns the text of a number in a cell of some style. */
    String number(String stored, int style) {
        return (style >= 0 && style < formats.size() ? formats.get(style) : CellFormat.NUMBER)
                .text(stored, startsIn1904);
    }
}
