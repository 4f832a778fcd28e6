package io.zonal.api.spi;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How much time an estimator that chooses its own work may take. */
public enum Effort {
    /** A tenth of the usual budgets. */
    QUICK(0.1),
    /** Budgets of some seconds for each costly step. */
    NORMAL(1),
    /** Thirty times the usual budgets. */
    THOROUGH(30);

    private final double factor;

    Effort(double factor) {
        this.factor = factor;
    }

    /** Returns the budget at this effort, given the normal one. */
    public double budget(double normal) {
        return factor * normal;
    }

    /** Returns the least effort whose budget covers some work, if there is one. */
    public static Optional<Effort> covering(double work, double normalBudget) {
        return Arrays.stream(values())
                .filter(effort -> work <= effort.budget(normalBudget))
                .findFirst();
    }

    /** Returns the name in lower case, as the command line spells it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
