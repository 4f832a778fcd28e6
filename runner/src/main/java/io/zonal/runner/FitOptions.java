package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Spec;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to fit. It is immutable; each {@code with} method returns a changed copy. */
public final class FitOptions {
    private Spec estimator = Spec.parse("auto");
    private @Nullable Spec transformation;
    private int rank = 1;
    private Whitening whitening = Whitening.AUTO;
    private long seed;

    private FitOptions() {}

    /** Returns the estimator {@code auto} with the transformation {@code learned}, rank 1 and seed 0. */
    public static FitOptions defaults() {
        return new FitOptions();
    }

    private FitOptions copy(Consumer<FitOptions> change) {
        FitOptions copy = new FitOptions();
        copy.estimator = estimator;
        copy.transformation = transformation;
        copy.rank = rank;
        copy.whitening = whitening;
        copy.seed = seed;
        change.accept(copy);
        return copy;
    }

    /** Sets the estimator, such as {@code unfolding:degree=4}. */
    public FitOptions withEstimator(String spec) {
        return copy(options -> options.estimator = Spec.parse(spec));
    }

    /** Sets the transformation of the label that harmonic estimators use, such as {@code identity}. */
    public FitOptions withTransformation(String spec) {
        return copy(options -> options.transformation = Spec.parse(spec));
    }

    /** Sets the number of directions. */
    public FitOptions withRank(int count) {
        if (count < 1) {
            throw new BadInputException("the rank must be at least 1, not " + count);
        }
        return copy(options -> options.rank = count);
    }

    /** Sets whether to whiten. */
    public FitOptions withWhitening(Whitening mode) {
        return copy(options -> options.whitening = mode);
    }

    /** Sets the only source of randomness. */
    public FitOptions withSeed(long value) {
        return copy(options -> options.seed = value);
    }

    Spec estimator() {
        return estimator;
    }

    Optional<Spec> transformation() {
        return Optional.ofNullable(transformation);
    }

    int rank() {
        return rank;
    }

    Whitening whitening() {
        return whitening;
    }

    long seed() {
        return seed;
    }
}
