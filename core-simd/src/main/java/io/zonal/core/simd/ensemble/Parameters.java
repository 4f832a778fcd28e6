package io.zonal.core.simd.ensemble;

import io.zonal.api.Matrix;
import io.zonal.api.core.Ensemble;
import io.zonal.core.simd.lanes.LaneMatrix;
import io.zonal.core.simd.lanes.LanePrimitives;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** One kind of weight of a team, with the rate at which it is learned. */
final class Parameters {
    final LaneMatrix gradients;

    private final LanePrimitives loops;
    private final LanePrimitives.Weights weights;
    private final double rate;
    private final double decay;
    private final double lasso;
    private Optional<Bounds> bounds = Optional.empty();

    private record Bounds(LaneMatrix floors, LaneMatrix ceilings) {}

    /** The values that a weight may take. */
    enum Domain {
        ANY,
        NOT_NEGATIVE,
        ZERO
    }

    Parameters(int rows, int columns, double rate, double decay, double lasso, LanePrimitives loops) {
        Supplier<LaneMatrix> zeros = () -> LaneMatrix.zeros(rows, columns, loops.lanes());
        this.loops = loops;
        this.weights = new LanePrimitives.Weights(zeros.get(), zeros.get(), zeros.get(), zeros.get(), zeros.get());
        this.gradients = weights.gradients();
        this.rate = rate;
        this.decay = decay;
        this.lasso = lasso;
    }

    /** Projects the weights onto their domains after each step, given the row and the column of each. */
    void restrict(BiFunction<Integer, Integer, Domain> domains) {
        int rows = gradients.rows();
        int columns = gradients.columns();
        Matrix floors = Matrix.of(rows, columns, (i, j) -> domains.apply(i, j) == Domain.ANY ? -Float.MAX_VALUE : 0);
        Matrix ceilings = Matrix.of(rows, columns, (i, j) -> domains.apply(i, j) == Domain.ZERO ? 0 : Float.MAX_VALUE);
        Bounds held = new Bounds(
                LaneMatrix.zeros(rows, columns, loops.lanes()), LaneMatrix.zeros(rows, columns, loops.lanes()));
        for (int lane = 0; lane < loops.lanes(); lane++) {
            held.floors.setLane(lane, floors);
            held.ceilings.setLane(lane, ceilings);
        }
        bounds = Optional.of(held);
        project();
    }

    private void project() {
        bounds.ifPresent(held -> {
            loops.clip(weights.values(), held.floors, held.ceilings);
            loops.clip(weights.averages(), held.floors, held.ceilings);
        });
    }

    /** Returns the weights, or their running averages. */
    LaneMatrix values(boolean averaged) {
        return averaged ? weights.averages() : weights.values();
    }

    boolean isLearned() {
        return rate > 0 && gradients.rows() > 0 && gradients.columns() > 0;
    }

    void start(int lane, Matrix values) {
        weights.values().setLane(lane, values);
        weights.averages().setLane(lane, values);
    }

    /** Takes the step of some number, from 1. Adam's running means began at 0, which the correction makes up for. */
    void descend(Ensemble.Step step, int number) {
        if (isLearned()) {
            double correction = Math.sqrt(1 - Math.pow(1 - LanePrimitives.SQUARE_SHARE, number))
                    / (1 - Math.pow(1 - LanePrimitives.MEAN_SHARE, number));
            // Adam's mean step is the gradient over its standard deviation in a minibatch.
            double pull = lasso * Math.sqrt(step.rows().length);
            loops.adam(
                    weights,
                    (float) (step.rate() * rate * correction),
                    (float) (1 - step.rate() * decay),
                    (float) (step.rate() * rate * pull),
                    (float) step.averaging());
            project();
        }
    }
}
