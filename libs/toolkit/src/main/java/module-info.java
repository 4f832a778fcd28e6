/**
 * What several modules need, in a package for each subject. Later releases keep {@code plugin} and {@code polynomials}. Plugins may use
 * the other packages too, but any release may change them.
 */
@org.jspecify.annotations.NullMarked
module io.zonal.toolkit {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires org.apache.commons.numbers.gamma;

    exports io.zonal.toolkit.chains;
    exports io.zonal.toolkit.dependence;
    exports io.zonal.toolkit.labels;
    exports io.zonal.toolkit.order;
    exports io.zonal.toolkit.plugin;
    exports io.zonal.toolkit.polynomials;
    exports io.zonal.toolkit.scatter;
    exports io.zonal.toolkit.smoothing;
}
