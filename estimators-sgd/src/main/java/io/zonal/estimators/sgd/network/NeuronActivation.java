package io.zonal.estimators.sgd.network;

/** What a neuron does to its input. */
enum NeuronActivation {
    RELU,
    TANH;

    double at(double input) {
        // Math.tanh is several times slower.
        return this == RELU ? Math.max(0, input) : 1 - 2 / (1 + Math.exp(2 * input));
    }

    /** Returns the derivative where the activation has a given value. */
    double slopeAt(double value) {
        return this == RELU ? Math.signum(value) : 1 - value * value;
    }
}
