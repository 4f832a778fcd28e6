/** Named, typed columns, and their coding as features. Applications use the package {@code io.zonal.tables}. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The other modules are compiled later.
module io.zonal.tables {
    requires static org.jspecify;
    requires transitive io.zonal.api;

    exports io.zonal.tables;
    exports io.zonal.tables.source to
            io.zonal.export,
            io.zonal.cli,
            io.zonal.diagnostics,
            io.zonal.formats,
            io.zonal.model,
            io.zonal.parquet,
            io.zonal.runner,
            io.zonal.training;
    exports io.zonal.tables.reading to
            io.zonal.cli,
            io.zonal.formats,
            io.zonal.runner,
            io.zonal.training;
    exports io.zonal.tables.dates to
            io.zonal.export,
            io.zonal.diagnostics,
            io.zonal.model,
            io.zonal.runner,
            io.zonal.training;
    exports io.zonal.tables.files to
            io.zonal.formats,
            io.zonal.runner;
    exports io.zonal.tables.coding to
            io.zonal.export,
            io.zonal.diagnostics,
            io.zonal.model,
            io.zonal.runner,
            io.zonal.training;
    exports io.zonal.tables.scaling to
            io.zonal.diagnostics,
            io.zonal.model,
            io.zonal.runner;
}
