/** The {@code zonal} command. */
@org.jspecify.annotations.NullMarked
module io.zonal.cli {
    requires static org.jspecify;
    requires io.zonal.formats;
    requires io.zonal.runner;
    requires io.zonal.simulation;
    requires com.google.common;
    requires de.siegmar.fastcsv;
    requires info.picocli;
    requires java.management;
    requires org.apache.commons.io;
    requires tools.jackson.databind;

    opens io.zonal.cli to
            info.picocli;
    opens io.zonal.cli.sweep to
            info.picocli,
            tools.jackson.databind;
}
