/** Spectra, bounds and recipes for a known link. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // Its users are compiled later.
module io.zonal.planner {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires io.zonal.toolkit;
    requires com.google.common;

    exports io.zonal.planner to
            io.zonal.diagnostics,
            io.zonal.estimators.auto,
            io.zonal.runner;
}
