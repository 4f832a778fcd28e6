/** How far to trust a fit. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // Its users are compiled later.
module io.zonal.diagnostics {
    requires static org.jspecify;
    requires transitive io.zonal.validation;
    requires io.zonal.planner;
    requires com.google.common;
    requires org.apache.commons.numbers.arrays;
    requires org.apache.commons.numbers.gamma;

    exports io.zonal.diagnostics to
            io.zonal.runner;
    exports io.zonal.diagnostics.columns to
            io.zonal.runner;
    exports io.zonal.diagnostics.rows to
            io.zonal.runner;
}
