/** What a model says about itself and about a row, for people to read. */
package io.zonal.model.explain;
