/** Folds, the test for signal, and the rule that chooses on held-out rows. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // Its users are compiled later.
module io.zonal.validation {
    requires static org.jspecify;
    requires transitive io.zonal.model;
    requires com.google.common;
    requires org.apache.commons.numbers.gamma;

    exports io.zonal.validation to
            io.zonal.diagnostics,
            io.zonal.estimators.auto,
            io.zonal.runner,
            io.zonal.training;
    exports io.zonal.validation.directions to
            io.zonal.diagnostics,
            io.zonal.estimators.auto,
            io.zonal.runner;
}
