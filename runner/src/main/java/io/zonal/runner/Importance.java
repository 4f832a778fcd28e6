package io.zonal.runner;

import io.zonal.diagnostics.columns.ColumnTest;
import java.util.List;
import java.util.Optional;

/** How much one predictor matters on held-out rows, given all the others. Near copies are judged together, as one set. */
public final class Importance {

    private final List<String> columns;
    private final ColumnTest test;
    private final Optional<ColumnEffect> effect;

    Importance(List<String> columns, ColumnTest test, Optional<ColumnEffect> effect) {
        this.columns = columns;
        this.test = test;
        this.effect = effect;
    }

    /** Returns the name of the predictor, or those of the set, in their order. */
    public List<String> columns() {
        return columns;
    }

    /**
     * Returns what the held-out loss would grow by without them, as a share of the loss without any predictor. In the Gaussian family
     * that is the R squared that they alone account for. It can be a little below 0 by chance.
     */
    public double value() {
        return test.importance();
    }

    /** Returns the standard error of that. */
    public double standardError() {
        return test.standardError();
    }

    /** Returns the chance of so large a value if they added nothing to the other columns. */
    public double pValue() {
        return test.pValue();
    }

    /** Returns whether they pass at the {@linkplain FitOptions#withFalseDiscoveryRate false discovery rate}. */
    public boolean isSelected() {
        return test.isSelected();
    }

    /** Returns how they move the predictions. It is traced for the 30 that matter most. */
    public Optional<ColumnEffect> effect() {
        return effect;
    }
}
