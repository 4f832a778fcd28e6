package io.zonal.cli.report;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One figure in SVG, which stands alone or in a page. It is narrow enough for a phone, or a column of a paper. */
final class Chart {
    private static final double WIDTH = 440;
    private static final double TOP = 32;
    private static final double RIGHT = WIDTH - 14;
    private static final double PLOT_HEIGHT = 240;
    private static final double LINE = 19;

    /** A generous mean width of a letter, as nothing here can measure text. */
    private static final double LETTER = 7.2;

    private static final double CAPITAL = 9.6;

    /** From here on, Unicode has mostly East Asian scripts, whose letters are as wide as they are high. */
    private static final int FIRST_SQUARE_LETTER = 0x2e80;

    private static final double SQUARE_LETTER = 13;

    private static final int LONGEST_TICK = 26;
    private static final int LONGEST_TEXT = 54;

    private final String title;
    private final Axis across;
    private final Axis up;
    private final double left;
    private final double bottom;
    private final List<Markup> bands = new ArrayList<>();
    private final List<Markup> marks = new ArrayList<>();
    private final Map<String, Style> legend = new LinkedHashMap<>();

    record Point(double x, double y) {}

    Chart(String title, Axis across, Axis up) {
        this(title, across, up, PLOT_HEIGHT);
    }

    private Chart(String title, Axis across, Axis up, double plotHeight) {
        this.title = title;
        this.across = across;
        this.up = up;
        this.left = (up.name().isEmpty() ? 12 : 32)
                + up.ticks().stream()
                        .mapToDouble(tick -> width(tick.label(), LONGEST_TICK))
                        .max()
                        .orElse(LETTER);
        this.bottom = TOP + plotHeight;
    }

    /** Guesses the width of a text that is cut at some length. */
    private static double width(String text, int longest) {
        return text.codePoints()
                .limit(longest)
                .mapToDouble(letter -> letter >= FIRST_SQUARE_LETTER
                        ? SQUARE_LETTER
                        : Character.isUpperCase(letter) ? CAPITAL : LETTER)
                .sum();
    }

    /** Starts a chart that is one of many, and so less tall. */
    static Chart low(String title, Axis across, Axis up) {
        return new Chart(title, across, up, 0.7 * PLOT_HEIGHT);
    }

    /** Returns the opacity at which so many dots show their density. */
    static double opacityOf(int dots) {
        return dots > 500 ? 0.25 : 0.55;
    }

    /** Starts a chart with one named row for each {@link #bar}, the first on top. */
    static Chart ofRows(String title, Axis across, List<String> names) {
        Axis rows = Axis.categories("", names);
        return new Chart(
                title,
                across,
                new Axis("", /* low= */ rows.high(), /* high= */ rows.low(), false, rows.ticks()),
                LINE * (names.size() + 0.5));
    }

    Chart line(Style style, List<Point> points) {
        List<String> positions = positions(points);
        if (!positions.isEmpty()) {
            marks.add(stroke(style, positions));
        }
        return this;
    }

    /** Fills between two curves that both run from left to right. */
    Chart band(Style style, List<Point> lower, List<Point> upper) {
        List<String> outline = positions(
                Stream.concat(lower.stream(), Lists.reverse(upper).stream()).toList());
        if (!outline.isEmpty()) {
            bands.add(Markup.of(
                    "path", "d", "M" + String.join("L", outline) + "z", "fill", style.colour(), "fill-opacity", 0.15));
        }
        return this;
    }

    /** Draws those points that lie within the axes. */
    Chart dots(Style style, List<Point> points, double opacity) {
        marks.add(Markup.of("g", "fill", style.colour(), "fill-opacity", opacity)
                .add(points.stream()
                        .filter(point -> Math.abs(across.share(point.x()) - 0.5) <= 0.5
                                && Math.abs(up.share(point.y()) - 0.5) <= 0.5)
                        .map(point -> Markup.of("circle", "cx", x(point.x()), "cy", y(point.y()), "r", 2.2))));
        return this;
    }

    /** Fills the rectangle between two corners. */
    Chart bar(Style style, Point from, Point to) {
        bands.add(Markup.of(
                "rect",
                "x",
                Math.min(x(from.x()), x(to.x())),
                "y",
                Math.min(y(from.y()), y(to.y())),
                "width",
                Math.abs(x(to.x()) - x(from.x())),
                "height",
                Math.abs(y(to.y()) - y(from.y())),
                "fill",
                style.colour()));
        return this;
    }

    /** Fills one cell of a heat map, with no seam to the next. */
    Chart cell(Style style, Point from, Point to) {
        bar(style, from, to);
        bands.get(bands.size() - 1).with("shape-rendering", "crispEdges");
        return this;
    }

    Chart whisker(Point from, Point to) {
        return line(new Style("#222", -1, "none"), List.of(from, to));
    }

    Chart key(String name, Style style) {
        legend.put(name, style);
        return this;
    }

    Markup svg() {
        List<Markup> keys = new ArrayList<>();
        double x = WIDTH;
        double y = bottom + 44;
        for (Map.Entry<String, Style> key : legend.entrySet()) {
            double width = 40 + width(key.getKey(), LONGEST_TEXT + 4);
            if (x + width > WIDTH) {
                x = 12;
                y += LINE;
            }
            double middle = y - 4;
            keys.add(stroke(key.getValue().unmarked(), List.of(position(x, middle), position(x + 22, middle))));
            keys.add(stroke(key.getValue(), List.of(position(x + 11, middle))));
            keys.add(label(key.getKey(), LONGEST_TEXT + 4, x + 27, y, "start"));
            x += width;
        }
        double height = y + 8;
        return Markup.of(
                        "svg",
                        "xmlns",
                        "http://www.w3.org/2000/svg",
                        "viewBox",
                        "0 0 " + position(WIDTH, height),
                        "width",
                        WIDTH,
                        "height",
                        height,
                        "role",
                        "img",
                        "font-family",
                        "Helvetica, Arial, sans-serif",
                        "font-size",
                        13,
                        "fill",
                        "#222")
                .add(
                        Markup.of("title").text(title),
                        Markup.of("rect", "width", WIDTH, "height", height, "fill", "#fff"))
                .add(label(title, LONGEST_TEXT, 12, 19, "start").with("font-weight", "bold", "font-size", 14))
                .add(frame())
                .add(bands.stream())
                .add(marks.stream())
                .add(keys.stream());
    }

    private Stream<Markup> frame() {
        String grid = Stream.concat(
                        across.ticks().stream()
                                .map(tick -> "M" + position(x(tick.value()), TOP) + "V" + Markup.number(bottom)),
                        up.ticks().stream()
                                .map(tick -> "M" + position(left, y(tick.value())) + "H" + Markup.number(RIGHT)))
                .collect(Collectors.joining());
        int stride = (int) Math.ceil(across.ticks().stream()
                        .mapToDouble(tick -> LETTER + width(tick.label(), LONGEST_TICK))
                        .sum()
                / (RIGHT - left));
        return Stream.of(
                        Stream.of(
                                Markup.of("path", "d", grid, "stroke", "#e8eaed"),
                                Markup.of(
                                        "path",
                                        "d",
                                        "M" + position(left, TOP) + "V" + Markup.number(bottom) + "H"
                                                + Markup.number(RIGHT),
                                        "stroke",
                                        "#555",
                                        "fill",
                                        "none"),
                                label(across.name(), LONGEST_TEXT, (left + RIGHT) / 2, bottom + 37, "middle"),
                                label(up.name(), LONGEST_TICK + 8, -(TOP + bottom) / 2, 18, "middle")
                                        .with("transform", "rotate(-90)")),
                        IntStream.range(0, across.ticks().size())
                                .filter(k -> k % stride == 0)
                                .mapToObj(across.ticks()::get)
                                .map(tick -> label(tick.label(), LONGEST_TICK, x(tick.value()), bottom + 17, "middle")),
                        up.ticks().stream()
                                .map(tick -> label(tick.label(), LONGEST_TICK, left - 6, y(tick.value()) + 4, "end")))
                .flatMap(part -> part);
    }

    private static Markup stroke(Style style, List<String> positions) {
        return Markup.of("g")
                .add(
                        Markup.of(
                                "path",
                                "d",
                                "M" + String.join("L", positions),
                                "fill",
                                "none",
                                "stroke",
                                style.colour(),
                                "stroke-width",
                                1.8,
                                "stroke-dasharray",
                                style.dashes()),
                        Markup.of(
                                "path",
                                "d",
                                positions.stream().map(style::markerAt).collect(Collectors.joining()),
                                "fill",
                                style.colour()));
    }

    private static Markup label(String text, int longest, double x, double y, String anchor) {
        Markup label = Markup.of("text", "x", x, "y", y, "text-anchor", anchor);
        return text.codePointCount(0, text.length()) <= longest
                ? label.text(text)
                : label.text(text.substring(0, text.offsetByCodePoints(0, longest - 1)) + "\u2026")
                        .add(Markup.of("title").text(text));
    }

    private List<String> positions(List<Point> points) {
        return points.stream()
                .filter(point -> Double.isFinite(across.share(point.x()) + up.share(point.y())))
                .map(point -> position(x(point.x()), y(point.y())))
                .toList();
    }

    private static String position(double x, double y) {
        return Markup.number(x) + " " + Markup.number(y);
    }

    private double x(double value) {
        return left + Doubles.constrainToRange(across.share(value), 0, 1) * (RIGHT - left);
    }

    private double y(double value) {
        return bottom - Doubles.constrainToRange(up.share(value), 0, 1) * (bottom - TOP);
    }
}
