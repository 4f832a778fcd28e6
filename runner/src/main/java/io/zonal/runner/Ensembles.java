package io.zonal.runner;

import io.zonal.training.Codes;
import io.zonal.training.ModelSearch;
import java.util.List;
import java.util.function.Function;

/** The search among models, once gradient descent has found what it can, and the rows that it ran on. */
record Ensembles(EstimatorStep estimators, ModelStep rows, ModelSearch search) {
    /** Trains them. If the simple models show that some numbers are codes, it starts again with those as levels. */
    static Ensembles train(Preparation preparation, Function<List<Prepared>, EstimatorStep> estimators) {
        Ensembles first = on(preparation, estimators);
        List<Codes.Found> codes = first.search.codes(preparation::mayHoldCodes);
        return codes.isEmpty() ? first : on(preparation.withCodes(codes), estimators);
    }

    private static Ensembles on(Preparation preparation, Function<List<Prepared>, EstimatorStep> estimators) {
        List<Prepared> targets = preparation.rows(true);
        EstimatorStep posed = estimators.apply(targets);
        preparation.options().progress().accept("training the ensembles");
        ModelStep rows = new ModelStep(
                targets,
                preparation.plugins(),
                preparation.options(),
                preparation.services().core());
        return new Ensembles(posed, rows, rows.search(targets.get(0).scaling()));
    }
}
