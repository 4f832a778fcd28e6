package io.zonal.toolkit.chains;

import io.zonal.api.BadInputException;
import io.zonal.api.data.TableBuilder;
import io.zonal.api.spi.Oracle;
import java.util.concurrent.CancellationException;

/** An oracle that holds one estimate to its budget. */
final class Metered implements Oracle {
    private final Oracle oracle;
    private long used;

    Metered(Oracle oracle) {
        this.oracle = oracle;
    }

    @Override
    public double query(double[] x) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
        if (++used > budget()) {
            throw new BadInputException("the estimator needs more than its budget of " + budget() + " queries");
        }
        double label = oracle.query(x.clone());
        if (!(Math.abs(label) <= TableBuilder.MAX_MAGNITUDE)) {
            throw new BadInputException("the function gave the label " + label);
        }
        return label;
    }

    @Override
    public long budget() {
        return oracle.budget();
    }
}
