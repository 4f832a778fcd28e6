package io.zonal.model;

import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.toolkit.order.Ranks;
import java.util.Arrays;
import java.util.Locale;

/**
 * The errors of a model on held-out rows, from which conformal intervals follow. If a new row is like those, its error is as
 * likely to fall between any two neighbouring ones as between any others.
 *
 * @param scores one ascending row: each error over the noise's size, or for classes the {@linkplain #chances chance} that the true one was given
 * @param limits those of a numeric target
 */
public record Calibration(Matrix scores, Ranges limits) {

    private static final double ROUNDING = 1e-9;

    /** Refuses a level at which no score is far enough out. */
    void requireRowsFor(double level, boolean hasClasses) {
        int tails = hasClasses ? 1 : 2;
        if (position((1 - level) / tails) < 0) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "the model was tested on only %d independent rows, which allow a level of at most %.4f",
                    scores.columns(),
                    Math.max(0, Math.floor(1e4 * (1 - tails / (scores.columns() + 1.0))) / 1e4)));
        }
    }

    /** A new score is below the one at this position with at most some chance. */
    private int position(double chance) {
        return (int) (chance * (scores.columns() + 1) + ROUNDING) - 1;
    }

    /** Returns the ends of the interval around a row's mean, given the usual size of its error. */
    public double[] interval(double mean, double size, double level) {
        int outer = position((1 - level) / 2);
        return new double[] {
            Math.min(mean, limits.hold(0, mean + size * scores.get(0, outer))),
            Math.max(mean, limits.hold(0, mean + size * scores.get(0, scores.columns() - 1 - outer)))
        };
    }

    /**
     * Returns how likely each class may be, if the log odds have some variance. Averaging over that divides them by about
     * {@code sqrt(1 + pi variance / 8)}, as MacKay showed. No class is made less likely.
     */
    public static double[] chances(double[] probabilities, double variance) {
        if (variance == 0) {
            return probabilities;
        }
        double power = 1 / Math.sqrt(1 + Math.PI * variance / 8);
        double sum = Arrays.stream(probabilities).map(p -> Math.pow(p, power)).sum();
        return Arrays.stream(probabilities)
                .map(p -> Math.max(p, Math.pow(p, power) / sum))
                .toArray();
    }

    /** Returns the positions of the plausible classes, the likeliest first. That one is always among them. */
    public int[] plausible(double[] probabilities, double variance, double level) {
        double[] chances = chances(probabilities, variance);
        double least = Math.min(scores.get(0, position(1 - level)), Doubles.max(chances));
        return Arrays.stream(Ranks.order(Vectors.scaled(-1, probabilities)))
                .filter(c -> chances[c] >= least)
                .toArray();
    }
}
