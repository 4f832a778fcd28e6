/**
 * Scalar mathematics that several modules need. Plugins may use it, but any release may change it.
 */
@org.jspecify.annotations.NullMarked
module io.zonal.toolkit {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires org.apache.commons.numbers.gamma;

    exports io.zonal.toolkit;
}
