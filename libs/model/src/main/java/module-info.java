/** The predictor: how it is fitted, stored, evaluated and scored. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // Its users are compiled later.
module io.zonal.model {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires transitive io.zonal.tables;
    requires transitive io.zonal.toolkit;
    requires com.google.common;
    requires org.apache.commons.numbers.gamma;
    requires tools.jackson.core;

    exports io.zonal.model to
            io.zonal.diagnostics,
            io.zonal.runner;
    exports io.zonal.model.format to
            io.zonal.runner;
    exports io.zonal.model.heldout to
            io.zonal.diagnostics,
            io.zonal.estimators.auto,
            io.zonal.runner;
    exports io.zonal.model.penalised to
            io.zonal.diagnostics,
            io.zonal.runner;
}
