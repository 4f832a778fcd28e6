/** Spectra, bounds and recipes for a known link. It is outside the compatibility promise. */
@org.jspecify.annotations.NullMarked
module io.zonal.planner {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires io.zonal.toolkit;
    requires com.google.common;

    exports io.zonal.planner;
}
