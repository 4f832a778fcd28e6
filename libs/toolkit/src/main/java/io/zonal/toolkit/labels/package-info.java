/** Functions of the label: its slices, and what it says about the indices. */
package io.zonal.toolkit.labels;
