package io.zonal.runner;

import io.zonal.api.core.Core;
import io.zonal.tables.Missing;
import io.zonal.tables.reading.NumberedClasses;
import io.zonal.tables.reading.PositiveClass;
import io.zonal.tables.reading.TypedColumn;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.scaling.Standardiser;
import io.zonal.toolkit.scatter.Tyler;
import io.zonal.training.Codes;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Codes and standardises the rows of each target, and finds out how they depend on each other, which decides their folds. */
record Preparation(List<FitInput> inputs, Services services, FitPlugins plugins, FitOptions options) {
    /** First settles whether each target holds classes, and which is the event. */
    static Preparation of(List<FitInput> given, Services services, FitPlugins plugins, FitOptions options) {
        // A family that the user named says what the target is.
        boolean mayBeClasses =
                List.of(Family.AUTO, Family.BINOMIAL, Family.MULTINOMIAL).contains(options.family())
                        && plugins.link.isEmpty();
        List<FitInput> inputs = given.stream()
                .map(input -> mayBeClasses
                        ? input.with(NumberedClasses.applyTo(
                                input.rows(), services.core().storage()))
                        : input)
                .map(input -> options.positive()
                        .map(name -> input.with(PositiveClass.applyTo(input.rows(), name)))
                        .orElse(input))
                .toList();
        return new Preparation(inputs, services, plugins, options);
    }

    /** Reads some columns of whole numbers as levels instead. */
    Preparation withCodes(List<Codes.Found> codes) {
        return new Preparation(
                inputs.stream().map(input -> input.withCodes(codes)).toList(), services, plugins, options);
    }

    /** Returns whether a predictor's numbers might be names. */
    boolean mayHoldCodes(int predictor) {
        TypedColumn column = inputs.get(0).rows().predictors().get(predictor);
        return column.mayBeNames() && !options.monotone().containsKey(column.name());
    }

    /** Takes whether rows will be held out or shuffled. */
    List<Prepared> rows(boolean isTested) {
        return SharedRows.of(
                inputs.stream().map(input -> prepare(input, isTested)).toList(), options);
    }

    private Prepared prepare(FitInput input, boolean isTested) {
        Core core = services.core();
        plugins.checkOracle(input.oracle());
        options.progress().accept("standardising");
        Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
        services.catalogue().warning().ifPresent(warnings::add);
        // Without gaps, only a model needs the medians that would fill them.
        boolean mayMeetGaps = options.wantsModel() || input.rows().hasGaps();
        FitRows rows = FitRows.of(input, mayMeetGaps ? plugins.missing() : Missing.DROP, core);
        if (rows.table().hasWeights()) {
            plugins.estimator.checkTakesWeights();
        }
        Scaling scaling = new Standardiser(
                        rows.table().coding().origins(),
                        rows.head(),
                        rows.start().rows(),
                        rows.rowsStoodFor(),
                        warnings::add)
                .choose(
                        plugins.whitening(rows.isSpherical()),
                        plugins.estimator::has,
                        core.moments(),
                        plain ->
                                Tyler.inPlaceOf(plain, rows.head(), rows.start().rows(), core));
        return new Prepared(
                scaling,
                RowStep.of(rows, scaling, isTested, options, core),
                input.rows().target(),
                input.oracle(),
                warnings);
    }
}
