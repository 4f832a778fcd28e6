package io.zonal.estimators.sgd.network;

import io.zonal.api.data.RawBlock;

/** How a network is trained, with the defaults that suit it. */
enum Mode {
    /** Mini-batch SGD on all parameters. */
    SGD(Activation.RELU, 64, 32),

    /** One step on all rows, so large that the first layer becomes its gradient. */
    ONE_STEP(Activation.RELU, 256, RawBlock.MAX_ROWS),

    /** The first layer under a frozen second one, and then the second. */
    LAYER_WISE(Activation.RELU, 64, 32),

    /** One direction for all neurons, which differ by frozen random biases. */
    SHARED(Activation.RELU, 64, 32),

    /** Neurons of length 1 with frozen random biases climb the correlation, with several steps on each batch. */
    REUSE(Activation.TANH, 64, 8),

    /** Mean-field Langevin dynamics: neurons diffuse under a fixed second layer, in batches so large that the noise is thermal. */
    LANGEVIN(Activation.RELU, 64, RawBlock.MAX_ROWS);

    final Activation activation;
    final int width;
    final int batch;

    Mode(Activation activation, int width, int batch) {
        this.activation = activation;
        this.width = width;
        this.batch = batch;
    }
}
