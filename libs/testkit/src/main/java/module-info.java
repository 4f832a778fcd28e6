/** Contract tests and generators for plugins. A core must be on the test path. */
@org.jspecify.annotations.NullMarked
module io.zonal.testkit {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires transitive net.jqwik.api;
    requires org.assertj.core;
    requires org.opentest4j;

    exports io.zonal.testkit;

    opens io.zonal.testkit;

    uses io.zonal.api.core.CoreProvider;
}
