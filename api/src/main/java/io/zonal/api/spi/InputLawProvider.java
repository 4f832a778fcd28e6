package io.zonal.api.spi;

/** The service that adds a law of the inputs. */
public interface InputLawProvider extends Plugin<InputLaw> {}
