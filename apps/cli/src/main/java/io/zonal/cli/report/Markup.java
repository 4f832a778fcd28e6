package io.zonal.cli.report;

import com.google.common.xml.XmlEscapers;
import io.zonal.cli.output.Figures;
import io.zonal.cli.output.TextTable;
import java.util.Arrays;
import java.util.stream.Stream;

/** An element of HTML or SVG. All text and attributes are escaped on the way in, so users' text stays text. */
final class Markup {
    private final String tag;
    private final StringBuilder attributes = new StringBuilder();
    private final StringBuilder content = new StringBuilder();

    private Markup(String tag) {
        this.tag = tag;
    }

    /** Starts an element, with attributes given as name, value, name, value. */
    static Markup of(String tag, Object... pairs) {
        return new Markup(tag).with(pairs);
    }

    Markup with(Object... pairs) {
        for (int k = 0; k < pairs.length; k += 2) {
            String value = pairs[k + 1] instanceof Double number ? number(number) : pairs[k + 1].toString();
            attributes
                    .append(' ')
                    .append(pairs[k])
                    .append("=\"")
                    .append(escaped(value))
                    .append('"');
        }
        return this;
    }

    Markup text(String text) {
        content.append(escaped(text));
        return this;
    }

    Markup add(Markup... children) {
        return add(Arrays.stream(children));
    }

    Markup add(Stream<Markup> children) {
        children.forEachOrdered(content::append);
        return this;
    }

    Markup addContentOf(Markup other) {
        content.append(other.content);
        return this;
    }

    static String number(double value) {
        return Figures.fixed(value, 2).replaceFirst("\\.?0+$", "");
    }

    private static String escaped(String text) {
        return XmlEscapers.xmlAttributeEscaper().escape(TextTable.printable(text));
    }

    @Override
    public String toString() {
        return "<" + tag + attributes + ">" + content + "</" + tag + ">";
    }
}
