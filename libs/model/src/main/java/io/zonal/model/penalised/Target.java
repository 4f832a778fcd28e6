package io.zonal.model.penalised;

import com.google.common.math.Stats;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Setting;
import io.zonal.model.Family;
import io.zonal.model.Ranges;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * What is known of the target as a whole, and so of any prediction.
 *
 * @param classes the number of classes, or 0 for a number
 * @param isDiscrete whether it takes so few values that it is taken to have no others
 */
record Target(int classes, boolean isDiscrete, boolean isZeroOrOne, double least, double largest, double skewness) {
    /** A target with no more values than a rating scale is not expected to leave their range. */
    private static final int FEW_VALUES = 10;

    /** Below this, a logarithm would change little. */
    private static final double SKEWED = 0.5;

    /** No class is ever given less than about one chance in 10,000. */
    private static final double LARGEST_LOG_ODDS = 9.2;

    /** What a prediction may lose on one row: the loss of that same chance. */
    private static final double LEAST_CHANCE = 1e-4;

    static Target of(double[] labels, int classes) {
        Stats stats = Stats.of(labels);
        double deviation = stats.populationStandardDeviation();
        return new Target(
                classes,
                Arrays.stream(labels).distinct().limit(FEW_VALUES + 1).count() <= FEW_VALUES,
                Arrays.stream(labels).allMatch(y -> y == 0 || y == 1),
                stats.min(),
                stats.max(),
                Arrays.stream(labels)
                        .map(y -> deviation > 0 ? Math.pow((y - stats.mean()) / deviation, 3) : 0)
                        .average()
                        .orElseThrow());
    }

    /** Returns the families that are worth comparing, the plainest first. */
    List<Family> families() {
        if (classes > 2) {
            return List.of(Family.MULTINOMIAL);
        }
        if (classes == 2 || isZeroOrOne) {
            return List.of(Family.BINOMIAL);
        }
        if (least < 0 || skewness < SKEWED) {
            return List.of(Family.GAUSSIAN);
        }
        return least > 0
                ? List.of(Family.GAUSSIAN, Family.POISSON, Family.GAMMA)
                : List.of(Family.GAUSSIAN, Family.POISSON);
    }

    /** Returns a family that the user asked for, or refuses it. With two classes, the multinomial is the binomial. */
    Family checked(Family family) {
        String needs = switch (family) {
            case GAUSSIAN -> classes > 0 ? "a numeric target" : "";
            case POISSON -> classes > 0 || least < 0 ? "a numeric target that is never negative" : "";
            case GAMMA -> classes > 0 || least <= 0 ? "a numeric target that is always positive" : "";
            case BINOMIAL -> classes > 2 || least < 0 || largest > 1 ? "two classes, or numbers from 0 to 1" : "";
            case MULTINOMIAL -> classes == 0 ? "classes" : "";
        };
        if (!needs.isEmpty()) {
            throw new BadInputException("the " + family.name().toLowerCase(Locale.ROOT) + " family needs " + needs)
                    .mendedBy(Setting.FAMILY);
        }
        return classes == 2 ? Family.BINOMIAL : family;
    }

    /** Returns the range of {@code eta}: that of some labels, as far as a model reaches, but never below 0 if the target never is. */
    Ranges etaRanges(Family family, double[] labels, Reach reach) {
        if (!family.hasDispersion()) {
            double largestEta = family == Family.BINOMIAL ? LARGEST_LOG_ODDS : Double.MAX_VALUE;
            return new Ranges(Matrix.of(
                    family == Family.BINOMIAL ? 1 : classes, 2, (c, end) -> end == 0 ? -largestEta : largestEta));
        }
        double[][] values = {labels};
        Matrix ends = (reach == Reach.BULK ? Reach.bulkOf(values) : Ranges.of(values))
                .widened(isDiscrete ? 0 : reach.margin / 2)
                .ends();
        double low = least < 0 ? ends.get(0, 0) : Math.max(0, ends.get(0, 0));
        DoubleUnaryOperator toEta = mean -> family.isLogarithmic() ? Math.log(Math.max(Double.MIN_NORMAL, mean)) : mean;
        return new Ranges(Matrix.ofRows(new double[] {toEta.applyAsDouble(low), toEta.applyAsDouble(ends.get(0, 1))}));
    }

    /** Returns the mean loss of the best constant on some labels. */
    double lossOfConstant(double[] labels) {
        double[] constant = classes == 0
                ? new double[] {Stats.meanOf(labels)}
                : IntStream.range(0, classes)
                        .mapToDouble(
                                c -> Arrays.stream(labels).filter(y -> y == c).count() / (double) labels.length)
                        .toArray();
        return Arrays.stream(labels)
                .map(label -> loss(label, constant))
                .average()
                .orElseThrow();
    }

    /** Returns the squared error of a mean, or for classes the log loss. */
    double loss(double label, double[] means) {
        if (classes == 0) {
            return (label - means[0]) * (label - means[0]);
        }
        double chance = means.length > 1 ? means[(int) label] : label > 0 ? means[0] : 1 - means[0];
        return -Math.log(Math.max(LEAST_CHANCE, chance));
    }
}
