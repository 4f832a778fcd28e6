package io.zonal.model.heldout;

import com.google.common.primitives.Doubles;
import io.zonal.api.Vectors;
import java.util.Arrays;

/**
 * How much better a forecast does on held-out rows than the label's overall law. With {@code p} and {@code o} the
 * departures of forecast and outcome from that law, a row gains {@code |o|^2 - |o - p|^2 = 2 p.o - |p|^2}.
 */
public final class Score {
    /** One term for each set of identical rows, as a share of the mean of {@code |o|^2}. */
    private final double[] products;

    private final double[] squares;
    private final long rows;

    Score(double[] products, double[] squares, long rows) {
        this.products = products;
        this.squares = squares;
        this.rows = rows;
    }

    /** Pools the scores of different rows. */
    public Score and(Score other) {
        return new Score(
                Doubles.concat(products, other.products), Doubles.concat(squares, other.squares), rows + other.rows);
    }

    long rows() {
        return rows;
    }

    /** Returns the share of the error that it removes. */
    public double gain() {
        return Arrays.stream(gains(1)).sum() / rows;
    }

    /** Returns the standard error of that. */
    public double standardError() {
        return errorOfSum(gains(1)) / rows;
    }

    /**
     * Returns the evidence of any signal, in standard errors. It is the gain of half the forecast: a link is too sure
     * of directions that were fitted to its own rows, and that would hide a weak signal.
     */
    public double evidence() {
        return standardised(gains(0.5));
    }

    /** Returns the lead over another forecast of the same rows, in standard errors. */
    public double leadOver(Score other) {
        double[] lead = gains(1);
        Vectors.addScaled(lead, -1, other.gains(1));
        return standardised(lead);
    }

    private double[] gains(double trust) {
        double[] gains = Vectors.scaled(2 * trust, products);
        Vectors.addScaled(gains, -trust * trust, squares);
        return gains;
    }

    /** Dividing by the root of the raw squares keeps a few rows from ever giving much evidence. */
    private static double standardised(double[] terms) {
        double norm = Vectors.norm(terms);
        return norm > 1e-6 ? Arrays.stream(terms).sum() / norm : 0;
    }

    private static double errorOfSum(double[] terms) {
        double sum = Arrays.stream(terms).sum();
        return Math.sqrt(Math.max(0, Vectors.dot(terms, terms) - sum * sum / terms.length));
    }
}
