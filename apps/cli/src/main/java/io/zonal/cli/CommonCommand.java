package io.zonal.cli;

import io.zonal.cli.output.ProgressLine;
import io.zonal.cli.output.TextTable;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What all commands share: the common flags, and the two streams. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
abstract class CommonCommand implements Runnable {
    @Option(names = "--seed", order = 100, paramLabel = "N", description = "The only source of randomness. Default: 0.")
    long seed;

    @Option(
            names = "--threads",
            order = 101,
            paramLabel = "N",
            description = "Default: one per processor. It changes no result.")
    @Nullable
    Integer threads;

    @Option(
            names = "--plugins",
            order = 102,
            paramLabel = "DIR",
            description = "Also load the plugin jars in this folder, or this jar.")
    @Nullable
    Path plugins;

    @Option(names = "--json", order = 103, description = "Print one JSON object instead of text.")
    boolean json;

    @Option(names = "--quiet", order = 104, description = "Print no warnings, and no progress.")
    boolean quiet;

    @Option(
            names = {"-h", "--help"},
            order = 105,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    private CommandSpec command;

    final Platform platform() {
        return ((Main) command.root().userObject()).platform;
    }

    final PrintWriter out() {
        return command.commandLine().getOut();
    }

    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    final ProgressLine progressLine() {
        return new ProgressLine(command.commandLine().getErr(), !quiet && Boolean.getBoolean("zonal.terminal"));
    }

    final void warn(String warning) {
        if (!quiet) {
            command.commandLine().getErr().println("warning: " + TextTable.printable(warning));
        }
    }
}
