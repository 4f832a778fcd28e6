/** Reads tables from files. Applications use {@link io.zonal.formats.TableFile}. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The command line is compiled later.
module io.zonal.formats {
    requires static org.jspecify;
    requires transitive io.zonal.tables;
    requires ch.randelshofer.fastdoubleparser;
    requires com.google.common;
    requires de.siegmar.fastcsv;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires java.xml;

    exports io.zonal.formats;
    exports io.zonal.formats.files to
            io.zonal.cli,
            io.zonal.parquet;
    exports io.zonal.formats.write to
            io.zonal.cli;

    uses io.zonal.formats.files.Parquet;
}
