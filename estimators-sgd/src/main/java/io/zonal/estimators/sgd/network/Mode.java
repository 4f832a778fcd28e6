package io.zonal.estimators.sgd.network;

import io.zonal.api.data.RawBlock;

/** How a network is trained, with the defaults that suit it. */
enum Mode {
    /** Mini-batch SGD on all parameters. */
    SGD(NeuronActivation.RELU, 64, 32),

    /** One step on all rows, so large that the first layer becomes its gradient. */
    ONE_STEP(NeuronActivation.RELU, 256, RawBlock.MAX_ROWS),

    /** The first layer under a frozen second one, and then the second. */
    LAYER_WISE(NeuronActivation.RELU, 64, 32),

    /** One direction for all neurons, which differ by frozen random biases. */
    SHARED(NeuronActivation.RELU, 64, 32),

    /** Neurons of length 1 with frozen random biases climb the correlation, with several steps on each batch. */
    REUSE(NeuronActivation.TANH, 64, 8),

    /** Mean-field Langevin dynamics: neurons diffuse under a fixed second layer, in batches so large that the noise is thermal. */
    LANGEVIN(NeuronActivation.RELU, 64, RawBlock.MAX_ROWS);

    final NeuronActivation activation;
    final int width;
    final int batch;

    Mode(NeuronActivation activation, int width, int batch) {
        this.activation = activation;
        this.width = width;
        this.batch = batch;
    }
}
