/** The model as a value: it predicts, is scored, and is stored. It fits nothing. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // Its users are compiled later.
module io.zonal.model {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires transitive io.zonal.tables;
    requires transitive io.zonal.toolkit;
    requires com.google.common;
    requires tools.jackson.core;

    exports io.zonal.model.explain;
    exports io.zonal.model to
            io.zonal.diagnostics,
            io.zonal.export,
            io.zonal.runner,
            io.zonal.training,
            io.zonal.validation;
    exports io.zonal.model.format to
            io.zonal.runner;
}
