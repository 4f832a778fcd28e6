package io.zonal.cli;

import io.zonal.cli.output.TextTable;
import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What all commands share: the common flags, the two streams, and a {@link Zonal} to run on. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
abstract class ZonalCommand implements Runnable {
    @Option(names = "--seed", order = 100, paramLabel = "N", description = "The only source of randomness. Default: 0.")
    long seed;

    @Option(
            names = "--threads",
            order = 101,
            paramLabel = "N",
            description = "Default: one per processor. It changes no result.")
    private @Nullable Integer threads;

    @Option(
            names = "--plugins",
            order = 102,
            paramLabel = "DIR",
            description = "Also load the plugin jars in this folder.")
    private @Nullable Path plugins;

    @Option(names = "--json", order = 103, description = "Print one JSON object instead of text.")
    boolean json;

    @Option(names = "--quiet", order = 104, description = "Print no warnings.")
    private boolean quiet;

    @Option(
            names = {"-h", "--help"},
            order = 105,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    private CommandSpec command;

    abstract void run(Zonal zonal, PrintWriter out);

    @Override
    public final void run() {
        Zonal.Builder builder = Zonal.builder();
        Optional.ofNullable(threads).ifPresent(builder::threads);
        Optional.ofNullable(plugins).ifPresent(builder::plugins);
        try (Zonal zonal = builder.build()) {
            run(zonal, command.commandLine().getOut());
        }
    }

    final void warn(String warning) {
        if (!quiet) {
            command.commandLine().getErr().println("warning: " + TextTable.printable(warning));
        }
    }

    static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }
}
