package io.zonal.runner.sweep;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.runner.Plan;
import io.zonal.runner.Zonal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the planner says at one dimension. The bounds are for all directions, and hold up to constants.
 *
 * @param curves by the name of each kind of estimator, rows of a squared overlap and the rows per predictor that reach it
 */
public record Bounds(int dimension, double samples, double queries, Map<String, Matrix> curves) {
    /** Returns those of a link at some dimensions, or none if the planner cannot give them. */
    public static List<Bounds> of(String link, String inputs, List<Integer> dimensions, Zonal zonal) {
        try {
            List<Plan> plans =
                    dimensions.stream().map(d -> zonal.plan(link, inputs, d, 0)).toList();
            Map<String, Matrix> curves = plans.isEmpty() ? Map.of() : curves(plans.get(plans.size() - 1));
            return IntStream.range(0, plans.size())
                    .mapToObj(k -> of(plans.get(k), dimensions.get(k), curves))
                    .toList();
        } catch (BadInputException outsideTheTheory) {
            return List.of();
        }
    }

    private static Bounds of(Plan plan, int dimension, Map<String, Matrix> curves) {
        double samples = leaps(plan.fewestSamples())
                .mapToDouble(Plan.Leap::sampleBound)
                .max()
                .orElse(0);
        double queries =
                leaps(plan.leastTime()).mapToDouble(Plan.Leap::queryBound).sum();
        return new Bounds(
                dimension,
                Math.max(samples, plan.spectrum().sampleBound()),
                Math.max(queries, plan.spectrum().queryBound()),
                curves);
    }

    private static Stream<Plan.Leap> leaps(Optional<Plan.Recommendation> choice) {
        return choice.stream().flatMap(each -> each.leaps().stream());
    }

    /** With several indices the planner has a mean overlap, which cannot be set beside the least. */
    private static Map<String, Matrix> curves(Plan plan) {
        Map<String, Matrix> curves = new LinkedHashMap<>();
        if (plan.rank() == 1) {
            plan.informationTheoretic().ifPresent(limits -> curves.put("any estimator", limits.curve()));
            plan.messagePassing().ifPresent(limits -> curves.put("message passing", limits.curve()));
            plan.spectral().ifPresent(limits -> curves.put("the spectral method", limits.curve()));
        }
        return curves;
    }

    /** Returns the rows that it takes to make so many queries, if each row is read once. */
    public double onePassSamples() {
        return queries / dimension;
    }
}
