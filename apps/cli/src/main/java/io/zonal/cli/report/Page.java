package io.zonal.cli.report;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import io.zonal.cli.output.JsonObject;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.Zonal;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A page of HTML that needs no other file. Only its panel needs a script. */
final class Page {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
            <link rel="icon" href="data:,">
            """;

    private static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

    private boolean hasPanel;
    private final String title;
    private final Markup body = Markup.of("body");

    Page(String title) {
        this.title = title;
        body.add(Markup.of("h1").text(title));
    }

    Page lead(String sentence) {
        body.add(Markup.of("p", "class", "lead").text(sentence));
        return this;
    }

    Page warnings(List<String> warnings) {
        if (!warnings.isEmpty()) {
            body.add(list(warnings).with("class", "warnings", "aria-label", "Warnings"));
        }
        return this;
    }

    Page section(String heading) {
        body.add(Markup.of("h2").text(heading));
        return this;
    }

    Page text(String paragraph) {
        body.add(Markup.of("p").text(paragraph));
        return this;
    }

    Page code(String command) {
        body.add(Markup.of("code").text(command));
        return this;
    }

    Page items(List<String> lines) {
        body.add(list(lines));
        return this;
    }

    Page charts(List<Chart> charts) {
        body.add(Markup.of("div", "class", "charts").add(charts.stream().map(Chart::svg)));
        return this;
    }

    /** Adds rows, of which the first is the header. */
    Page table(List<List<String>> rows) {
        body.add(tableOf(rows));
        return this;
    }

    /** Adds a table that stays folded until it is asked for. */
    Page details(String summary, List<List<String>> rows) {
        body.add(Markup.of("details").add(Markup.of("summary").text(summary), tableOf(rows)));
        return this;
    }

    Page foldedCharts(String summary, boolean isOpen, List<Chart> charts) {
        body.add((isOpen ? Markup.of("details", "open", "") : Markup.of("details"))
                .add(
                        Markup.of("summary").text(summary),
                        Markup.of("div", "class", "charts").add(charts.stream().map(Chart::svg))));
        return this;
    }

    /** Adds a panel that scores rows by the text of a model's file. Its fields follow the order of some columns. */
    Page panel(String model, List<String> columns) {
        StringWriter order = new StringWriter();
        JsonObject.write(order, object -> object.texts("columns", columns));
        hasPanel = true;
        body.add(Markup.of("div", "class", "panel", "data-model", model, "data-order", order)
                .add(Markup.of("p")
                        .text("With scripts allowed, you can change a row here and see its prediction move.")));
        return this;
    }

    Page followedBy(Page next) {
        hasPanel |= next.hasPanel;
        body.addContentOf(next.body);
        return this;
    }

    private static Markup list(List<String> lines) {
        return Markup.of("ul").add(lines.stream().map(line -> Markup.of("li").text(line)));
    }

    private static Markup tableOf(List<List<String>> rows) {
        return Markup.of("div", "class", "table")
                .add(Markup.of("table")
                        .add(IntStream.range(0, rows.size())
                                .mapToObj(i -> Markup.of("tr")
                                        .add(rows.get(i).stream()
                                                .map(cell -> Markup.of(i == 0 ? "th" : "td")
                                                        .text(cell))))));
    }

    void writeTo(StagedFile file) {
        file.replaceWith(out -> out.write(html()));
    }

    /** Ends the page, and returns it. */
    String html() {
        body.add(Markup.of("footer").text("Made by Zonal " + Zonal.version()));
        String script = resource("scoring.js") + resource("panel.js");
        String hash = Base64.getEncoder()
                .encodeToString(Hashing.sha256()
                        .hashString(script, StandardCharsets.UTF_8)
                        .asBytes());
        return HEAD + "<meta http-equiv=\"Content-Security-Policy\" content=\"" + POLICY
                + (hasPanel ? "; script-src 'sha256-" + hash + "'" : "") + "\">\n"
                + Markup.of("title").text(title) + "<style>\n" + resource("page.css") + "</style>"
                + (hasPanel ? "<script type=\"module\">" + script + "</script>" : "") + "</head>\n" + body
                + "</html>\n";
    }

    /** A browser hashes a script with line feeds alone, whatever the checkout had. */
    private static String resource(String name) {
        try {
            return Resources.toString(Objects.requireNonNull(Page.class.getResource(name)), StandardCharsets.UTF_8)
                    .replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
