/** Rows that come in groups or in time: how to count them as evidence, and how to shuffle them. */
package io.zonal.toolkit.dependence;
