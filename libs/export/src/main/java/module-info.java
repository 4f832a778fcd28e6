/** One formula for a model, and a printer for each language. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // Its user is compiled later.
module io.zonal.export {
    requires static org.jspecify;
    requires transitive io.zonal.model;
    requires com.google.common;
    requires org.dhatim.fastexcel;

    exports io.zonal.export to
            io.zonal.runner;
}
