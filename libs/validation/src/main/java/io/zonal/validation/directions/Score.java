package io.zonal.validation.directions;

import com.google.common.primitives.Doubles;
import io.zonal.api.Vectors;
import io.zonal.toolkit.dependence.Evidence;
import io.zonal.toolkit.dependence.RowGroups;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How much better a forecast does on held-out rows than the label's overall law. With {@code p} and {@code o} the
 * departures of forecast and outcome from that law, a row gains {@code |o|^2 - |o - p|^2 = 2 p.o - |p|^2}.
 */
public final class Score {

    private final List<Part> parts;
    private final Evidence evidence;

    /** The gain of each row of one fold, as a share of the mean of {@code |o|^2}. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Part(RowGroups rows, double[] gains) {}

    private Score(List<Part> parts, Evidence evidence) {
        this.parts = parts;
        this.evidence = evidence;
    }

    /**
     * Takes each entry of {@code p} and of {@code o} at all rows, and the mean of {@code |o|^2}. A series can follow another by
     * chance for long, so its evidence comes from what is left once the memory of its errors is filtered out.
     */
    public static Score of(double[][] forecasts, double[][] outcomes, double spread, RowGroups rows) {
        double[][] errors = new double[outcomes.length][];
        for (int k = 0; k < errors.length; k++) {
            errors[k] = outcomes[k].clone();
            Vectors.addScaled(errors[k], -1, forecasts[k]);
        }
        UnaryOperator<double[]> filter = rows.cautiousDriftFilter(errors);
        double[] gains = new double[rows.rows()];
        double[] ofHalf = new double[rows.rows()];
        for (int k = 0; k < errors.length; k++) {
            addGains(gains, forecasts[k], outcomes[k], 1, spread);
            addGains(ofHalf, filter.apply(forecasts[k]), filter.apply(outcomes[k]), 0.5, spread);
        }
        return new Score(List.of(new Part(rows, gains)), rows.filtered().evidenceByGroup(ofHalf));
    }

    private static void addGains(double[] gains, double[] forecast, double[] outcome, double trust, double spread) {
        for (int i = 0; i < gains.length; i++) {
            gains[i] += trust * forecast[i] * (2 * outcome[i] - trust * forecast[i]) / spread;
        }
    }

    /** Pools the scores of different rows. */
    public Score and(Score other) {
        return new Score(Stream.concat(parts.stream(), other.parts.stream()).toList(), evidence.and(other.evidence));
    }

    long rows() {
        return parts.stream().mapToLong(part -> part.gains.length).sum();
    }

    /** Returns the share of the error that it removes. */
    public double gain() {
        return Arrays.stream(sums()).sum() / weight();
    }

    /** Returns the standard error of that. */
    public double standardError() {
        double[] terms = sums();
        double sum = Arrays.stream(terms).sum();
        return Math.sqrt(Math.max(0, Vectors.dot(terms, terms) - sum * sum / terms.length)) / weight();
    }

    /**
     * Returns the evidence of any signal, in standard errors. It is the gain of half the forecast: a link is too sure
     * of directions that were fitted to its own rows, and that would hide a weak signal.
     */
    public double evidence() {
        return evidence.standardErrors();
    }

    /** Returns the lead over another forecast of the same rows, in standard errors. */
    public double leadOver(Score other) {
        return IntStream.range(0, parts.size())
                .mapToObj(k -> {
                    double[] lead = parts.get(k).gains.clone();
                    Vectors.addScaled(lead, -1, other.parts.get(k).gains);
                    return parts.get(k).rows.evidence(lead);
                })
                .reduce(Evidence::and)
                .orElseThrow()
                .standardErrors();
    }

    private double[] sums() {
        return Doubles.concat(
                parts.stream().map(part -> part.rows.sums(part.gains)).toArray(double[][]::new));
    }

    private double weight() {
        return parts.stream().mapToDouble(part -> part.rows.totalWeight()).sum();
    }
}
