package io.zonal.cli.report;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How one series is drawn. The colours are Okabe and Ito's, and the markers keep series apart in grey. */
record Style(String colour, int marker, String dashes) {
    static final Style BOUND = new Style("#555", -1, "6 4");
    static final Style PLAIN = new Style("#0072b2", -1, "none");
    static final Style ACCENT = new Style("#d55e00", -1, "none");
    static final Style MUTED = new Style("#9aa3ad", -1, "none");

    static final Style BAND = new Style("#fdeec8", -1, "none");

    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222");
    private static final List<String> MARKERS = List.of(
            "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0",
            "m-3-3h6v6h-6z",
            "m0-4l4 7h-8z",
            "m0-4.2l4.2 4.2l-4.2 4.2l-4.2-4.2z",
            "m0 4l4-7h-8z");

    /** Stops of the viridis scale. */
    private static final int[][] RAMP = {{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}};

    static Style series(int position) {
        return new Style(COLOURS.get(position % COLOURS.size()), position % MARKERS.size(), "none");
    }

    /** Returns the colour at a share of the way from low to high. */
    static Style shade(double share) {
        double at = share * (RAMP.length - 1);
        int stop = Math.min(RAMP.length - 2, (int) at);
        return new Style(
                IntStream.range(0, 3)
                        .mapToObj(c -> HexFormat.of().toHexDigits((byte)
                                Math.round(RAMP[stop][c] + (at - stop) * (RAMP[stop + 1][c] - RAMP[stop][c]))))
                        .collect(Collectors.joining("", "#", "")),
                0,
                "none");
    }

    Style marked() {
        return new Style(colour, 0, dashes);
    }

    Style unmarked() {
        return new Style(colour, -1, dashes);
    }

    Style dashed(String pattern) {
        return new Style(colour, marker, pattern);
    }

    /** Returns the path of the marker at a position, which is empty if there is none. */
    String markerAt(String position) {
        return marker < 0 ? "" : "M" + position + MARKERS.get(marker);
    }
}
