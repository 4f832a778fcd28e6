/** The predictor: how it is fitted, stored, evaluated and scored. It is outside the compatibility promise. */
@org.jspecify.annotations.NullMarked
module io.zonal.model {
    requires static org.jspecify;
    requires transitive io.zonal.api;
    requires transitive io.zonal.tables;
    requires transitive io.zonal.toolkit;
    requires com.google.common;
    requires org.apache.commons.numbers.gamma;
    requires tools.jackson.core;

    exports io.zonal.model;
    exports io.zonal.model.format;
    exports io.zonal.model.heldout;
    exports io.zonal.model.penalised;
}
