package io.zonal.api.spi;

/** A fact about a plugin that the host acts on. No code looks at a plugin's name or class instead. */
public enum Trait {
    /** Rotating the inputs rotates the estimate. */
    EQUIVARIANT,
    /** The estimator needs exactly whitened inputs, even where they look isotropic already. */
    NEEDS_WHITENED,
    /** The estimator needs its columns unmixed: they are centred and scaled, but not whitened. */
    NEEDS_UNROTATED,
    /** {@code auto} tries this estimator; a harmonic one, at each of its degrees. */
    AUTO_CANDIDATE
}
