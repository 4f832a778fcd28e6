package io.zonal.core.simd.ensemble;

import io.zonal.api.core.Activation;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.LinkNetwork;
import io.zonal.core.simd.ensemble.Parameters.Domain;
import io.zonal.core.simd.lanes.LaneMatrix;
import io.zonal.core.simd.lanes.LanePrimitives;
import java.util.List;
import java.util.stream.Stream;

/** A {@link LinkNetwork} on one batch. Each matrix of the batch has a row for each index, unit or output, and a column for each example. */
final class LinkLayers {
    /** The rates of the second and the last layer, beside that of the first. */
    private static final double SECOND = 0.5;

    private static final double LAST = 0.3;

    /** The share of the lasso that applies to a link. */
    private static final double LASSO = 0.5;

    final LaneMatrix indices;
    final LaneMatrix indexGradients;

    /** {@link #backward} expects the gradients of the loss in their place. */
    final LaneMatrix outputs;

    private final LanePrimitives loops;
    private final int units;
    private final Activation activation;

    /** The inputs of each layer. Their last row is 1, for the bias. */
    private final List<LaneMatrix> inputs;

    private final List<Parameters> layers;
    private final Parameters skip;
    private final List<LaneMatrix> slopes;
    private final List<LaneMatrix> unitGradients;

    LinkLayers(Architecture architecture, List<LinkNetwork> starts, LanePrimitives loops) {
        Architecture.Rates rates = architecture.rates();
        int count = starts.get(0).indices();
        int width = starts.get(0).outputs();
        this.loops = loops;
        this.units = starts.get(0).units();
        this.activation = starts.get(0).activation();
        this.inputs = List.of(batch(count + 1), batch(units + 1), batch(units + 1));
        this.indices = inputs.get(0).rows(0, count);
        this.indexGradients = batch(count);
        this.outputs = batch(width);
        this.slopes = List.of(batch(units), batch(units));
        this.unitGradients = List.of(batch(units), batch(units));
        // Without units there is only the intercept, which is not shrunk.
        Architecture.Shrinkage shrinkage = units > 0 ? architecture.shrinkage() : Architecture.Shrinkage.NONE;
        double lasso = LASSO * shrinkage.lasso();
        this.layers = List.of(
                new Parameters(units, count + 1, rates.link(), shrinkage.decay(), lasso, loops),
                new Parameters(units, units + 1, SECOND * rates.link(), shrinkage.decay(), lasso, loops),
                new Parameters(width, units + 1, LAST * rates.link(), shrinkage.decay(), lasso, loops));
        this.skip = new Parameters(width, count, rates.direct(), 0, 0, loops);
        inputs.forEach(layer -> layer.rows(layer.rows() - 1, 1).fill(1));
        for (int lane = 0; lane < starts.size(); lane++) {
            LinkNetwork link = starts.get(lane);
            layers.get(0).start(lane, link.first());
            layers.get(1).start(lane, link.second());
            layers.get(2).start(lane, link.last());
            skip.start(lane, link.skip());
        }
        if (architecture.rising() > 0) {
            keepPositive(skip, architecture.rising());
            for (int k = 0; k < layers.size(); k++) {
                keepPositive(layers.get(k), k == 0 ? architecture.rising() : units);
            }
        }
    }

    private static void keepPositive(Parameters weights, int firstColumns) {
        weights.restrict((row, column) -> column < firstColumns ? Domain.NOT_NEGATIVE : Domain.ANY);
    }

    /** A spare column keeps the rows from falling into the same few sets of the cache. */
    private LaneMatrix batch(int rows) {
        return LaneMatrix.zeros(rows, Ensemble.BATCH + 1, loops.lanes()).firstColumns(Ensemble.BATCH);
    }

    List<Parameters> parameters() {
        return Stream.concat(layers.stream(), Stream.of(skip)).toList();
    }

    /** Sets the outputs from the indices. */
    void forward(boolean averaged) {
        for (int k = 0; k < 2; k++) {
            LaneMatrix sums = inputs.get(k + 1).rows(0, units);
            loops.setProduct(layers.get(k).values(averaged), inputs.get(k), sums);
            switch (activation) {
                case SWISH -> loops.activate(sums, slopes.get(k));
                case SIGMOID -> loops.saturate(sums, slopes.get(k));
            }
        }
        loops.setProduct(layers.get(2).values(averaged), inputs.get(2), outputs);
        loops.addProduct(skip.values(averaged), indices, outputs);
    }

    /** Adds to the gradients of the weights, and sets those of the indices. */
    void backward() {
        LaneMatrix above = outputs;
        for (int k = 2; k >= 0; k--) {
            LaneMatrix below = k > 0 ? unitGradients.get(k - 1) : indexGradients;
            loops.addProduct(above, inputs.get(k).transpose(), layers.get(k).gradients);
            loops.setProduct(
                    layers.get(k).values(false).firstColumns(below.rows()).transpose(), above, below);
            if (k > 0) {
                loops.multiply(below, slopes.get(k - 1));
            }
            above = below;
        }
        if (skip.isLearned()) {
            loops.addProduct(outputs, indices.transpose(), skip.gradients);
        }
        loops.addProduct(skip.values(false).transpose(), outputs, indexGradients);
    }

    LinkNetwork link(int lane) {
        return new LinkNetwork(
                layers.get(0).values(true).lane(lane),
                layers.get(1).values(true).lane(lane),
                layers.get(2).values(true).lane(lane),
                skip.values(true).lane(lane),
                activation);
    }
}
