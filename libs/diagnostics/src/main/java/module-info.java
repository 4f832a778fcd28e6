/** How far to trust a fit. It is outside the compatibility promise. */
@org.jspecify.annotations.NullMarked
module io.zonal.diagnostics {
    requires static org.jspecify;
    requires transitive io.zonal.model;
    requires io.zonal.planner;
    requires com.google.common;
    requires org.apache.commons.numbers.gamma;

    exports io.zonal.diagnostics;
    exports io.zonal.diagnostics.columns;
    exports io.zonal.diagnostics.rows;
}
