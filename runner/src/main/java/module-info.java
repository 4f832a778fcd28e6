/** What an application embeds: the {@link io.zonal.runner.Zonal} facade, over plugins that it finds and wires. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The command line is compiled later.
module io.zonal.runner {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires io.zonal.toolkit;
    requires com.google.guice;
    requires com.google.common;
    requires org.apache.commons.numbers.gamma;
    requires tools.jackson.databind;

    exports io.zonal.runner;
    exports io.zonal.runner.sweep to
            io.zonal.cli;

    opens io.zonal.runner.auto;
    opens io.zonal.runner.leap;
    opens io.zonal.runner.model to
            tools.jackson.databind;

    uses io.zonal.api.core.CoreProvider;
    uses io.zonal.api.spi.EstimatorProvider;
    uses io.zonal.api.spi.InputLawProvider;
    uses io.zonal.api.spi.LinkProvider;
    uses io.zonal.api.spi.TransformationProvider;

    provides io.zonal.api.spi.EstimatorProvider with
            io.zonal.runner.auto.AutoProvider,
            io.zonal.runner.leap.LeapProvider;
}
