package io.zonal.cli.sweep;

import io.zonal.runner.Zonal;
import io.zonal.runner.sweep.Bounds;
import io.zonal.simulation.sweep.ScalingLaw;
import io.zonal.simulation.sweep.Series;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The series that ran on one link, with the planner's bounds for each input law among them. */
public record Race(String link, List<ScalingLaw> entrants, Map<String, List<Bounds>> bounds) {
    /** Groups results by their link. */
    public static List<Race> of(List<ScalingLaw> results, Zonal zonal) {
        return grouped(results, Series::link).entrySet().stream()
                .map(byLink -> {
                    Map<String, List<Bounds>> bounds = new LinkedHashMap<>();
                    grouped(byLink.getValue(), Series::inputs)
                            .forEach((inputs, some) -> bounds.put(
                                    inputs,
                                    Bounds.of(
                                            byLink.getKey(),
                                            inputs,
                                            some.stream()
                                                    .flatMap(scaling -> scaling.experiment().dimensions().stream())
                                                    .distinct()
                                                    .sorted()
                                                    .toList(),
                                            zonal)));
                    return new Race(byLink.getKey(), byLink.getValue(), bounds);
                })
                .toList();
    }

    private static Map<String, List<ScalingLaw>> grouped(List<ScalingLaw> results, Function<Series, String> key) {
        return results.stream()
                .collect(Collectors.groupingBy(
                        scaling -> key.apply(scaling.experiment().series()), LinkedHashMap::new, Collectors.toList()));
    }

    /** Names the link, and the input law if there is only one. */
    public String name() {
        return link + (bounds.size() == 1 ? " on " + bounds.keySet().iterator().next() + " inputs" : "");
    }

    /** Names an entrant by its estimator, and by the settings in which the entrants differ. */
    public String name(ScalingLaw entrant) {
        return entrant.experiment().series().estimator()
                + Stream.<Function<Series, String>>of(
                                Series::inputs,
                                Series::transform,
                                series -> series.knownLink() ? "known link" : "",
                                series -> series.choosesRank() ? "chosen rank" : "",
                                series -> "whiten " + series.whiten().name().toLowerCase(Locale.ROOT))
                        .filter(setting -> grouped(entrants, setting).size() > 1)
                        .map(setting -> setting.apply(entrant.experiment().series()))
                        .filter(value -> !value.isEmpty())
                        .map(value -> ", " + value)
                        .collect(Collectors.joining());
    }

    /** Returns the bounds at the dimensions where an entrant has a threshold. */
    public List<Bounds> boundsOf(ScalingLaw entrant) {
        return bounds.getOrDefault(entrant.experiment().series().inputs(), List.of()).stream()
                .filter(bound ->
                        entrant.thresholds().stream().anyMatch(threshold -> threshold.dimension() == bound.dimension()))
                .toList();
    }

    /** Returns the exponent of one of those bounds, or NaN. */
    public double boundExponent(ScalingLaw entrant, ToDoubleFunction<Bounds> bound) {
        List<Bounds> some = boundsOf(entrant);
        return some.size() < 2 ? Double.NaN : ScalingLaw.exponent(some, Bounds::dimension, bound);
    }
}
