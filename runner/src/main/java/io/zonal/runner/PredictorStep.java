package io.zonal.runner;

import io.zonal.api.core.Core;
import io.zonal.api.core.RawSample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.diagnostics.NearCopies;
import io.zonal.model.penalised.InputGroup;
import io.zonal.model.penalised.Outcome;
import io.zonal.model.penalised.PredictorSearch;
import io.zonal.model.penalised.Request;
import io.zonal.tables.coding.DroppedInput;
import io.zonal.tables.scaling.Scaling;
import io.zonal.toolkit.Ellipticity;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Hands an estimate, and the rows as the user gave them, to the search for a predictor. */
record PredictorStep(Problem problem, FitRows rows, FitOptions options, Core core) {
    /** With fewer rows for each input, a penalised model does better than any moment. */
    private static final int ROWS_PER_INPUT = 2;

    /** Takes the estimate's directions, and the scaling, without the near copies. */
    Outcome run(RawSample sample, Estimate estimate, NearCopies.Result pruned) {
        problem.announce("fitting the predictor");
        Scaling kept = pruned.scaling();
        boolean isStart = estimate.highestRankOfModel().isPresent();
        return new PredictorSearch(
                        sample,
                        new Request(
                                groups(kept),
                                problem.classes(),
                                kept.toInputs(pruned.directions()),
                                estimate.foldDirections().stream()
                                        .map(found -> kept.toInputs(found.basis()))
                                        .toList(),
                                estimate.highestRankOfModel().stream()
                                        .mapToObj(this::latitude)
                                        .findFirst(),
                                Optional.of(options.family())
                                        .filter(family -> family != Family.AUTO)
                                        .map(family -> io.zonal.model.Family.valueOf(family.name())),
                                Request.Curves.valueOf(options.curves()
                                        .orElse(isStart ? Curves.AUTO : Curves.OFF)
                                        .name()),
                                options.seed()),
                        core)
                .run();
    }

    private Request.Latitude latitude(int highest) {
        boolean trustsFound = problem.samples().rows()
                        >= (long) ROWS_PER_INPUT * problem.samples().dimension()
                && !Ellipticity.isFar(problem, core);
        return new Request.Latitude(
                options.rank().orElse(1),
                options.rank().orElse(highest),
                options.rank().isEmpty(),
                trustsFound);
    }

    List<InputGroup> groups(Scaling kept) {
        Set<Integer> dropped = kept.dropped().stream().map(DroppedInput::input).collect(Collectors.toSet());
        return InputGroup.of(rows.table().coding(), input -> !dropped.contains(input));
    }
}
