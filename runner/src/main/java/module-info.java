/** What an application embeds: the {@link io.zonal.runner.Zonal} facade, over plugins that it finds and wires. */
@org.jspecify.annotations.NullMarked
module io.zonal.runner {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires io.zonal.toolkit;
    requires com.google.guice;
    requires com.google.common;

    exports io.zonal.runner;

    opens io.zonal.runner.auto;

    uses io.zonal.api.core.CoreProvider;
    uses io.zonal.api.spi.EstimatorProvider;
    uses io.zonal.api.spi.InputLawProvider;
    uses io.zonal.api.spi.LinkProvider;
    uses io.zonal.api.spi.TransformationProvider;

    provides io.zonal.api.spi.EstimatorProvider with
            io.zonal.runner.auto.AutoProvider;
}
