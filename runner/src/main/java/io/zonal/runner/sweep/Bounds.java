package io.zonal.runner.sweep;

import io.zonal.api.BadInputException;
import io.zonal.runner.Spectrum;
import io.zonal.runner.Zonal;
import java.util.List;

/** The planner's lower bounds at one dimension. They hold up to constants. */
public record Bounds(int dimension, double samples, double queries) {
    /** Returns those of a link at some dimensions, or none if the planner cannot give them. */
    public static List<Bounds> of(String link, String inputs, List<Integer> dimensions, Zonal zonal) {
        try {
            return dimensions.stream()
                    .map(d -> {
                        Spectrum spectrum = zonal.plan(link, inputs, d, 0).spectrum();
                        return new Bounds(d, spectrum.sampleBound(), spectrum.queryBound());
                    })
                    .toList();
        } catch (BadInputException outsideTheTheory) {
            return List.of();
        }
    }

    /** Returns the rows that it takes to make so many queries, if each row is read once. */
    public double onePassSamples() {
        return queries / dimension;
    }
}
