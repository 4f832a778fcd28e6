package io.zonal.links;

import java.io.Serializable;

/**
 * A parsed formula.
 *
 * @param root its value
 * @param rank the highest index that it names, or 1
 * @param isRandom whether it names the random draw
 */
record ParsedFormula(Term root, int rank, boolean isRandom) implements Serializable {
    interface Term extends Serializable {
        double at(double[] indices, double radius, int dimension, double draw);
    }

    double at(double[] indices, double radius, int dimension, double draw) {
        return root.at(indices, radius, dimension, draw);
    }
}
