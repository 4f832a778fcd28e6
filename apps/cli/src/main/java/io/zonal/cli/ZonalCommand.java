package io.zonal.cli;

import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A command that runs on a {@link Zonal}. */
abstract class ZonalCommand extends CommonCommand {
    abstract void run(Zonal zonal, PrintWriter out);

    @Override
    public final void run() {
        Zonal.Builder builder = Zonal.builder();
        Optional.ofNullable(threads).ifPresent(builder::threads);
        configure(builder);
        Optional.ofNullable(plugins).ifPresent(builder::plugins);
        // The archive's launcher names its own folder of plugins.
        Optional.ofNullable(System.getProperty("zonal.plugins"))
                .map(Path::of)
                .filter(Files::isDirectory)
                .ifPresent(builder::plugins);
        try (Zonal zonal = builder.build()) {
            run(zonal, out());
        }
    }

    /** Lets a command change the settings that the flags gave. */
    void configure(Zonal.Builder builder) {}

    static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }
}
