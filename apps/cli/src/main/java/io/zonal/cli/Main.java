package io.zonal.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import io.zonal.api.BadInputException;
import io.zonal.cli.output.Hints;
import io.zonal.cli.output.TextTable;
import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point. It exits with 0 on success, 2 for bad usage or input, and 1 for an internal fault. */
@Command(
        name = "zonal",
        description = "Finds the few directions of x that y depends on.",
        footer = "%nNew here? Run 'zonal demo'. For a command's options, run 'zonal COMMAND --help'.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class)
public final class Main {
    private static final int BAD_INPUT = 2;
    private static final int INTERNAL_FAULT = 1;

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"zonal " + Zonal.version()};
        }
    }

    final Platform platform;

    /** All commands. Shell completion is generated from this. */
    @Command(
            name = "zonal",
            subcommands = {
                DemoCommand.class,
                FitCommand.class,
                RowsCommand.Project.class,
                RowsCommand.Predict.class,
                ScoreCommand.class,
                ShowCommand.class,
                ExportCommand.class,
                PlanCommand.class,
                SimulateCommand.class,
                SweepCommand.class,
                PluginsCommand.class
            })
    static final class All {}

    private Main(Platform platform) {
        this.platform = platform;
    }

    /** Runs one command. */
    public static void main(String[] args) {
        System.exit(run(Platform.LOCAL, args));
    }

    /** Runs one command on a platform, and returns the exit code. */
    public static int run(Platform platform, String... args) {
        return run(
                platform,
                new PrintWriter(new StandardOutput(), true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                args);
    }

    static int run(Platform platform, PrintWriter out, PrintWriter err, String... args) {
        CommandLine commands = withCommands(new CommandLine(new Main(platform)), args)
                .setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler((mistake, ignored) -> misused(mistake, err))
                .setExecutionExceptionHandler((failure, command, parsed) -> failed(failure, err));
        try {
            if (args.length == 0) {
                commands.usage(err);
                return BAD_INPUT;
            }
            int exit = commands.execute(args);
            return exit == 0 && out.checkError() ? refuse("cannot write to standard output", err) : exit;
        } catch (OutOfMemoryError e) {
            return refuse(
                    "out of memory, with a heap of " + Runtime.getRuntime().maxMemory() / 1_000_000
                            + " MB; raise it with -Xmx",
                    err);
        } finally {
            out.flush();
        }
    }

    /** Adds only the command that is named, if one is, as each takes time to inspect. */
    private static CommandLine withCommands(CommandLine root, String... args) {
        List<Class<?>> all = List.of(All.class.getAnnotation(Command.class).subcommands());
        List<Class<?>> named = all.stream()
                .filter(type -> args.length > 0
                        && type.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        (named.isEmpty() ? all : named).forEach(root::addSubcommand);
        return root;
    }

    private static int misused(CommandLine.ParameterException mistake, PrintWriter err) {
        CommandLine command = mistake.getCommandLine();
        String valid = "run '" + command.getCommandSpec().qualifiedName() + " --help' for the usage";
        if (mistake instanceof CommandLine.UnmatchedArgumentException) {
            valid = command.getSubcommands().isEmpty()
                    ? command.getCommandSpec().options().stream()
                            .map(option -> option.longestName())
                            .collect(joining(", ", "the options are ", ""))
                    : "the commands are "
                            + String.join(", ", command.getSubcommands().keySet());
        }
        return refuse(mistake.getMessage() + "; " + valid, err);
    }

    private static int failed(Exception failure, PrintWriter err) {
        if (Throwables.getCausalChain(failure).stream().anyMatch(StandardOutput.ReaderLeft.class::isInstance)) {
            return 0;
        }
        if (failure instanceof BadInputException fault) {
            return refuse(Hints.of(fault), err);
        }
        if (failure instanceof InvalidPathException name) {
            return refuse(
                    "cannot use the file name '" + name.getInput()
                            + "'; if it is not ASCII, set LC_ALL to a UTF-8 locale",
                    err);
        }
        err.println("zonal: internal fault, in Zonal or a plugin:");
        failure.printStackTrace(err);
        return INTERNAL_FAULT;
    }

    private static int refuse(String message, PrintWriter err) {
        err.println("zonal: "
                + TextTable.printable(message.replace("-Xmx", "JAVA_OPTS=-Xmx<size>")
                        .replace("-Djava.io.tmpdir", "JAVA_OPTS=-Djava.io.tmpdir=<folder>")));
        return BAD_INPUT;
    }
}
