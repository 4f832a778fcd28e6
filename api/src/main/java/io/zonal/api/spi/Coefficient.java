package io.zonal.api.spi;

import io.zonal.api.data.LabelFunction;

/** One degree in the expansion of a known link: a function of label and radius, or a few if it has several indices. */
public interface Coefficient extends LabelFunction {
    /** Returns the number of functions. */
    int count();

    /** Returns their total mean square, which is 0 if the planner found no signal at this degree. */
    double energy();
}
