/** The vocabulary of Zonal, the interfaces that plugins implement, and those of the core that they call. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The tables are compiled later.
module io.zonal.api {
    requires static org.jspecify;
    requires transitive jakarta.inject;

    exports io.zonal.api;
    exports io.zonal.api.core;
    exports io.zonal.api.data;
    exports io.zonal.api.spi;
    exports io.zonal.api.store to
            io.zonal.tables;
}
