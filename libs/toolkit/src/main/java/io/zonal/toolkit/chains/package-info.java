/** Estimators that run one after another, each held to its traits. */
package io.zonal.toolkit.chains;
