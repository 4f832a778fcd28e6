package io.zonal.formats.excel;

import javax.xml.stream.XMLStreamException;

/** One cell of a sheet, as it is stored. */
record SheetCell(String type, int style, String value, boolean isFormula) {
    /** Reads the cell at whose start a part stands. */
    static SheetCell read(XmlPart part) throws XMLStreamException {
        String type = part.get("t");
        int style = part.get("s").isEmpty() ? 0 : Integer.parseInt(part.get("s"));
        String value = "";
        boolean isFormula = false;
        while (part.nextWithin("c")) {
            isFormula |= part.is("f");
            value = part.is("v") ? part.text() : part.is("is") ? part.styledText() : value;
        }
        return new SheetCell(type, style, value, isFormula);
    }

    boolean isNumber() {
        return type.isEmpty() || type.equals("n");
    }

    String text(Book book) {
        if (value.isEmpty()) {
            return "";
        }
        return switch (type) {
            case "s" -> book.string(Integer.parseInt(value.strip()));
            case "b" -> value.equals("1") || value.equals("true") ? "TRUE" : "FALSE";
            default -> isNumber() ? book.number(value, style) : value;
        };
    }
}
