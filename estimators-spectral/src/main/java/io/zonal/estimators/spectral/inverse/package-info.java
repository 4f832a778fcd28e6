/** The classical estimators, which regress the whitened predictors on the label. */
package io.zonal.estimators.spectral.inverse;
