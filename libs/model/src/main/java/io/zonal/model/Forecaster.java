package io.zonal.model;

/** Gives a prediction from the inputs of a row. */
public sealed interface Forecaster permits PenalisedModel, BumpModel {
    /** Returns the mean alone, or the probability of each class. */
    double[] at(double[] inputs);

    /** Returns whether an input moves it. */
    boolean reads(int input);

    /** Returns whether an input has a curve. */
    boolean bends(int input);
}
