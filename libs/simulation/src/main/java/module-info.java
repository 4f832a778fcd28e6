/** Simulated rows, and the design and statistics of sweeps. It fits nothing. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // Its users are compiled later.
module io.zonal.simulation {
    requires static org.jspecify;
    requires transitive io.zonal.tables;
    requires io.zonal.toolkit;
    requires com.google.common;

    exports io.zonal.simulation to
            io.zonal.runner;
    exports io.zonal.simulation.sweep to
            io.zonal.cli,
            io.zonal.runner;
}
