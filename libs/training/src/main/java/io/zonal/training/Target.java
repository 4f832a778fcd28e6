package io.zonal.training;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.api.data.RowTags;
import io.zonal.model.ExponentialFamily;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A column to predict.
 *
 * @param labels that of each row: a number, or the position of a class
 * @param classes the number of classes, or 0 for a number
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Target(double[] labels, int classes) {
    /** Below this, a logarithm would change little. */
    private static final double SKEWED = 0.5;

    /** Returns the families that are worth comparing, the plainest first. An exposure calls for a logarithm. */
    List<ExponentialFamily> families(RowTags tags) {
        boolean hasExposure = tags.has(RowTags.Kind.EXPOSURE);
        if (classes > 0 || (!hasExposure && Arrays.stream(labels).allMatch(y -> y == 0 || y == 1))) {
            return List.of(checked(classes > 2 ? ExponentialFamily.MULTINOMIAL : ExponentialFamily.BINOMIAL, tags));
        }
        double least = Doubles.min(labels);
        // An offset is on the scale of the family, so no comparison may change that scale.
        if (!hasExposure && (least < 0 || tags.has(RowTags.Kind.OFFSET) || skewness() < SKEWED)) {
            return List.of(ExponentialFamily.GAUSSIAN);
        }
        List<ExponentialFamily> logarithmic = List.of(
                checked(ExponentialFamily.POISSON, tags),
                least > 0 ? ExponentialFamily.GAMMA : ExponentialFamily.TWEEDIE);
        return hasExposure
                ? logarithmic
                : Stream.concat(Stream.of(ExponentialFamily.GAUSSIAN), logarithmic.stream())
                        .toList();
    }

    private double skewness() {
        Stats stats = Stats.of(labels);
        return Arrays.stream(labels)
                .map(y -> Math.pow((y - stats.mean()) / stats.populationStandardDeviation(), 3))
                .average()
                .orElseThrow();
    }

    /** Returns a family that the user asked for, or refuses it. With two classes, the multinomial is the binomial. */
    ExponentialFamily checked(ExponentialFamily family, RowTags tags) {
        double least = Doubles.min(labels);
        String needs = switch (family) {
            case GAUSSIAN -> classes > 0 ? "a numeric target" : "";
            case POISSON, TWEEDIE -> classes > 0 || least < 0 ? "a numeric target that is never negative" : "";
            case GAMMA -> classes > 0 || least <= 0 ? "a numeric target that is always positive" : "";
            case BINOMIAL ->
                classes > 2 || least < 0 || Doubles.max(labels) > 1 ? "two classes, or numbers from 0 to 1" : "";
            case MULTINOMIAL -> classes == 0 ? "classes" : "";
        };
        String name = "the " + family.name().toLowerCase(Locale.ROOT) + " family";
        if (!needs.isEmpty()) {
            throw new BadInputException(name + " needs " + needs).mendedBy(Setting.FAMILY);
        }
        if (tags.has(RowTags.Kind.EXPOSURE) && !family.isLogarithmic()) {
            throw new BadInputException("an exposure is for counts and amounts, and not for " + name)
                    .mendedBy(Setting.FAMILY);
        }
        if (tags.has(RowTags.Kind.OFFSET) && classes > 2) {
            throw new BadInputException("an offset is for a number or two classes, not " + classes);
        }
        return classes == 2 ? ExponentialFamily.BINOMIAL : family;
    }
}
