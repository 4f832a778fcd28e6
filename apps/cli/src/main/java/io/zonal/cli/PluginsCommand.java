package io.zonal.cli;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Plugin;
import io.zonal.cli.output.JsonObject;
import io.zonal.cli.output.TextTable;
import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "plugins",
        description = "List the estimators, links, input laws and transformations, with their options.")
final class PluginsCommand extends ZonalCommand {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "Explain the options of this plugin.")
    private @Nullable String name;

    private record Entry(String kind, Plugin<?> plugin) {}

    @Override
    void run(Zonal zonal, PrintWriter out) {
        Catalogue catalogue = zonal.plugins();
        List<Entry> all = Stream.<Catalogue.Section<?>>of(
                        catalogue.estimators(), catalogue.links(), catalogue.inputLaws(), catalogue.transformations())
                .flatMap(section -> section.all().stream().map(plugin -> new Entry(section.kind(), plugin)))
                .toList();
        List<Entry> chosen = all.stream()
                .filter(entry -> name == null || entry.plugin().name().equals(name))
                .toList();
        if (chosen.isEmpty()) {
            throw new BadInputException("there is no plugin '" + name + "'; the plugins are "
                    + all.stream()
                            .map(entry -> entry.plugin().name())
                            .distinct()
                            .sorted()
                            .collect(joining(", ")));
        }
        if (json) {
            JsonObject.write(
                    out,
                    object -> object.text("backend", zonal.backend())
                            .objects("plugins", chosen, PluginsCommand::describe));
        } else if (name == null) {
            list(all, out);
            out.println("Backend: " + zonal.backend() + ". Run 'zonal plugins NAME' for what the options mean.");
        } else {
            chosen.forEach(entry -> explain(entry, out));
        }
    }

    private static void list(List<Entry> entries, PrintWriter out) {
        for (String kind : entries.stream().map(Entry::kind).distinct().toList()) {
            out.println(kind.substring(0, 1).toUpperCase(Locale.ROOT) + kind.substring(1) + "s");
            TextTable table = new TextTable("ll");
            entries.stream()
                    .filter(entry -> entry.kind().equals(kind))
                    .map(Entry::plugin)
                    .forEach(plugin -> table.row(
                            plugin.name(),
                            plugin.summary()
                                    + (plugin.options().isEmpty()
                                            ? ""
                                            : plugin.options().stream()
                                                    .map(Option::name)
                                                    .collect(joining(", ", " [", "]")))));
            table.print(out);
            out.println();
        }
    }

    private static void explain(Entry entry, PrintWriter out) {
        out.println(TextTable.printable(entry.plugin().name() + " (" + entry.kind() + "): "
                + entry.plugin().summary()));
        TextTable table = new TextTable("ll");
        entry.plugin()
                .options()
                .forEach(option -> table.row(option.name() + "=" + option.defaultText(), option.summary())
                        .row("", "(" + option.accepts() + ")"));
        table.print(out);
    }

    private static void describe(JsonObject object, Entry entry) {
        object.text("kind", entry.kind())
                .text("name", entry.plugin().name())
                .text("summary", entry.plugin().summary())
                .objects(
                        "options",
                        entry.plugin().options(),
                        (item, option) -> item.text("name", option.name())
                                .text("summary", option.summary())
                                .text("default", option.defaultText())
                                .text("accepts", option.accepts()));
    }
}
