package io.zonal.api.spi;

/** The service that adds a transformation of the label. */
public interface TransformationProvider extends Plugin<Transformation> {}
