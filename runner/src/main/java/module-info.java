/** What an application embeds: the {@link io.zonal.runner.Zonal} facade, over plugins that it finds and wires. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The command line is compiled later.
module io.zonal.runner {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires transitive io.zonal.tables;
    requires transitive io.zonal.model;
    requires io.zonal.diagnostics;
    requires io.zonal.export;
    requires io.zonal.planner;
    requires io.zonal.simulation;
    requires io.zonal.toolkit;
    requires io.zonal.training;
    requires io.zonal.validation;
    requires com.google.guice;
    requires com.google.common;

    exports io.zonal.runner;
    exports io.zonal.runner.sweep to
            io.zonal.cli;

    uses io.zonal.api.core.CoreProvider;
    uses io.zonal.api.spi.EstimatorProvider;
    uses io.zonal.api.spi.InputLawProvider;
    uses io.zonal.api.spi.LinkProvider;
    uses io.zonal.api.spi.TransformationProvider;
}
