package io.zonal.formats.excel;

import io.zonal.api.BadInputException;
import io.zonal.formats.files.Archive;
import io.zonal.formats.files.Decoding;
import io.zonal.formats.files.Limits;
import io.zonal.tables.source.Cells;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One XML member of a workbook, read from start to end. Names are compared without their namespace. */
final class XmlPart {
    /** A character that XML cannot hold: ECMA-376, part 1, 22.9.2.19. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final XMLStreamReader xml;

    /** What is done with a part. */
    @FunctionalInterface
    interface Reading {
        void read(XmlPart part) throws XMLStreamException, IOException;
    }

    private XmlPart(XMLStreamReader xml) {
        this.xml = xml;
    }

    /** Reads a member, whose name may differ in case. */
    static void read(Archive archive, String name, Reading reading) throws IOException {
        String member = archive.names().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> damaged("it lacks " + Cells.quoted(name)));
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        // Without a DTD, the only entities are escaped characters, of which JDK 24 and later would allow 100,000.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        // Decoding here keeps the parser from printing faults of its own.
        try (Reader in = Decoding.open(archive.open(member), StandardCharsets.UTF_8)) {
            reading.read(new XmlPart(factory.createXMLStreamReader(in)));
        } catch (XMLStreamException | NumberFormatException | DateTimeException | ArithmeticException e) {
            throw new BadInputException("the workbook is damaged: " + Cells.quoted(name) + " cannot be read", e);
        }
    }

    static BadInputException damaged(String cause) {
        return new BadInputException("the workbook is damaged: " + cause);
    }

    /** Moves to the next element, and returns whether there is one. */
    boolean next() throws XMLStreamException {
        return nextWithin("");
    }

    /** Does the same, but stops where an element of some name ends. */
    boolean nextWithin(String parent) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (event == XMLStreamConstants.END_ELEMENT && is(parent)) {
                return false;
            }
        }
        return false;
    }

    boolean is(String element) {
        return xml.getLocalName().equals(element);
    }

    /** Returns an attribute, or nothing. */
    String get(String attribute) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, attribute), "");
    }

    boolean isSet(String attribute) {
        return get(attribute).equals("1") || get(attribute).equals("true");
    }

    /** Returns the text of an element that has no children. */
    String text() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isCharacters()) {
                text.append(xml.getText());
                requireShort(text);
            }
        }
        return text.indexOf("_x") < 0
                ? text.toString()
                : ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    /** Returns the text of a string that may have several styles, without the guide to its pronunciation. */
    String styledText() throws XMLStreamException {
        String element = xml.getLocalName();
        StringBuilder text = new StringBuilder();
        boolean isGuide = false;
        while (nextWithin(element)) {
            isGuide |= is("rPh");
            if (is("t") && !isGuide) {
                requireShort(text.append(text()));
            }
        }
        return text.toString();
    }

    private static void requireShort(CharSequence text) {
        if (text.length() > Limits.CELL_LENGTH) {
            throw Limits.exceeded("a cell", Limits.CELL_LENGTH, "characters");
        }
    }
}
