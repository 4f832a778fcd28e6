package io.zonal.diagnostics;

import com.google.common.math.StatsAccumulator;
import io.zonal.api.Seeds;
import io.zonal.api.core.Core;
import io.zonal.api.core.Cost;
import io.zonal.api.core.Shape;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.labels.Slices;
import io.zonal.toolkit.polynomials.Gegenbauer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.Erfc;

/** Estimates the energy of each degree, and tests it by shuffling the labels. */
public record DataSpectrum(Problem problem, Core core) {
    private static final int SLICES = 8;
    private static final int MOST_ROWS = 20_000;
    private static final int MOST_SHUFFLES = 199;
    private static final int LABELS_AT_ONCE = 256;
    private static final int FEWEST_SHUFFLES = 30;

    /** A test ends once so many shuffles have beaten the data, as its p-value is then known to be large. */
    private static final int ENOUGH_ABOVE = 10;

    /** It also ends this many standard errors out, where the p-value comes from a bound on the tail. */
    private static final double FAR_OUT = 12;

    /** About a second of one core for each degree, and a little more for each row. */
    private static final double BASE_WORK = 2.5e10;

    private static final double WORK_PER_ROW = 5e4;

    /** The energy of a degree, its spread and p-value under shuffles, and the rows that it comes from. */
    public record Degree(int degree, double energy, double standardError, double pValue, long rows) {}

    /** Leaves out, with a warning, each degree at which the rows that it can afford could show no signal. */
    public List<Degree> upTo(int highestDegree) {
        Samples samples = problem.samples();
        Slices slices = Slices.of(samples, Math.max(SLICES, problem.classes()), core.moments());
        List<Degree> spectrum = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (int degree = 1; degree <= highestDegree; degree++) {
            problem.announce("testing degree " + degree + " of the spectrum");
            int rows = affordableRows(degree, 2 * (slices.count() - 1));
            if (samples.dimension() < 2
                    || slices.count() < 2
                    || rows
                            < Math.min(
                                    (double) samples.rows(),
                                    Math.sqrt(new Gegenbauer(samples.dimension()).harmonics(degree)))) {
                skipped.add("" + degree);
            } else {
                spectrum.add(test(ProductLabels.of(samples.subsample(rows, problem.seed()), slices, core), degree));
            }
        }
        if (!skipped.isEmpty() && samples.dimension() > 1 && slices.count() > 1) {
            problem.warn(
                    "the spectrum skipped degree " + String.join(", ", skipped) + ", where a test would take too long");
        }
        return spectrum;
    }

    private int affordableRows(int degree, int labels) {
        Samples samples = problem.samples();
        int rows = (int) Math.min(samples.rows(), MOST_ROWS);
        while (rows > RawBlock.MAX_ROWS && samples.dimension() > 1) {
            Cost cost = core.harmonics().energyCost(new Shape(rows, samples.dimension(), LABELS_AT_ONCE), degree);
            if (cost.fits()
                    && cost.work() * MOST_SHUFFLES * labels / LABELS_AT_ONCE
                            <= BASE_WORK + WORK_PER_ROW * samples.rows()) {
                break;
            }
            rows = rows * 9 / 10;
        }
        return rows;
    }

    /** The sequential test of Besag and Clifford. */
    private Degree test(ProductLabels labels, int degree) {
        RandomGenerator random = Seeds.generator(Seeds.derive(problem.seed(), degree), "spectrum");
        double observed =
                energies(labels, List.of(IntStream.range(0, labels.rows()).toArray()), degree)[0];
        StatsAccumulator shuffled = new StatsAccumulator();
        int above = 0;
        while (shuffled.count() < MOST_SHUFFLES && above < ENOUGH_ABOVE && !isFarOut(observed, shuffled)) {
            long batch = Math.min(
                    MOST_SHUFFLES - shuffled.count(),
                    Math.max(1, Math.min(FEWEST_SHUFFLES, LABELS_AT_ONCE / labels.count())));
            for (double energy : energies(
                    labels,
                    Stream.generate(() -> labels.shuffle().order(random))
                            .limit(batch)
                            .toList(),
                    degree)) {
                if (above < ENOUGH_ABOVE) {
                    shuffled.add(energy);
                    above += energy >= observed - 1e-5 * Math.abs(observed) ? 1 : 0;
                }
            }
        }
        double pValue =
                above == ENOUGH_ABOVE ? above / (double) shuffled.count() : (above + 1.0) / (shuffled.count() + 1);
        if (above == 0 && isFarOut(observed, shuffled)) {
            // No quadratic form in Gaussians has a longer tail than a single square.
            pValue = Math.min(pValue, Erfc.value(Math.sqrt((1 + Math.sqrt(2) * standardised(observed, shuffled)) / 2)));
        }
        // Pairs of rows that belong together have energy of their own, which the shuffles keep.
        return new Degree(
                degree,
                observed - (problem.facts().hasDependentRows() ? shuffled.mean() : 0),
                shuffled.sampleStandardDeviation(),
                pValue,
                labels.rows());
    }

    private double[] energies(ProductLabels labels, List<int[]> orders, int degree) {
        double[] each = core.harmonics().energies(labels.inOrders(orders), degree);
        return IntStream.range(0, orders.size())
                .mapToDouble(k -> Arrays.stream(each, k * labels.count(), (k + 1) * labels.count())
                        .sum())
                .toArray();
    }

    private static boolean isFarOut(double observed, StatsAccumulator shuffled) {
        return shuffled.count() >= FEWEST_SHUFFLES
                && shuffled.sampleVariance() > 0
                && standardised(observed, shuffled) > FAR_OUT;
    }

    private static double standardised(double observed, StatsAccumulator shuffled) {
        return (observed - shuffled.mean()) / shuffled.sampleStandardDeviation();
    }
}
