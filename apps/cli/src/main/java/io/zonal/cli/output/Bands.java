package io.zonal.cli.output;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.runner.Fit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The runs of neighbouring columns, as in a spectrum, that the indices weigh most. */
public record Bands(Fit fit) {
    /** A set of near copies counts as a spectrum from this many columns on. */
    private static final int FEWEST_COLUMNS = 16;

    private static final int MOST_BANDS = 4;

    /** A band is where the weight, averaged with its neighbours', is at least this share of the largest. */
    private static final double HIGH = 0.6;

    /** The positions of its first and last column among all. */
    public record Band(int first, int last) {}

    /** Returns the weightiest bands within the spectra that matter, in the order of the columns. */
    public List<Band> all() {
        Set<String> names = fit.importances().stream()
                .filter(set -> set.isSelected() && set.columns().size() >= FEWEST_COLUMNS)
                .flatMap(set -> set.columns().stream())
                .collect(Collectors.toSet());
        int count = fit.columns().size();
        IntPredicate isWithin =
                j -> j >= 0 && j < count && names.contains(fit.columns().get(j).name());
        Matrix sizes = fit.columnLoadings().values();
        int reach = Math.max(1, names.size() / 50);
        double[] weights = IntStream.range(0, count)
                .mapToDouble(j -> isWithin.test(j)
                        ? IntStream.rangeClosed(j - reach, j + reach)
                                .filter(isWithin)
                                .mapToDouble(k -> Vectors.norm(sizes.column(k)))
                                .average()
                                .orElseThrow()
                        : 0)
                .toArray();
        double least = HIGH * Doubles.max(weights);
        List<Band> bands = new ArrayList<>();
        for (int j = 0; j < count && least > 0; j++) {
            if (weights[j] >= least) {
                boolean goesOn = !bands.isEmpty() && j - bands.get(bands.size() - 1).last <= reach;
                bands.add(new Band(goesOn ? bands.remove(bands.size() - 1).first : j, j));
            }
        }
        return bands.stream()
                .sorted(Comparator.comparingDouble(band ->
                        -Arrays.stream(weights, band.first, band.last + 1).sum()))
                .limit(MOST_BANDS)
                .sorted(Comparator.comparingInt(Band::first))
                .toList();
    }

    /** Names them, if there are any. */
    public Optional<String> sentence() {
        List<String> names = all().stream()
                .map(band -> fit.columns().get(band.first).name()
                        + (band.last > band.first
                                ? " to " + fit.columns().get(band.last).name()
                                : ""))
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("Of those, the indices weigh most " + Figures.listed(names) + ".");
    }
}
