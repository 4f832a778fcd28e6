/** The centre, scatter and shape of the predictors. */
package io.zonal.toolkit.scatter;
