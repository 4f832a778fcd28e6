package io.zonal.api.spi;

/** The service that adds a link distribution. */
public interface LinkProvider extends Plugin<Link> {}
