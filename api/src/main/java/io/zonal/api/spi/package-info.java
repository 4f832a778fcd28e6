/** What a plugin implements: estimators, links with their input laws, and transformations. */
package io.zonal.api.spi;
