package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Spec;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to fit. It is immutable; each {@code with} method returns a changed copy. */
public final class FitOptions {
    private List<Spec> estimator = Spec.parseChain("auto");
    private @Nullable Spec link;
    private @Nullable Spec inputs;
    private @Nullable Spec transformation;
    private OptionalInt rank = OptionalInt.empty();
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
        copy.link = link;
        copy.inputs = inputs;
        copy.rank = rank;
        copy.whitening = whitening;
        copy.seed = seed;
        change.accept(copy);
        return copy;
    }

    /** Sets the estimator, such as {@code unfolding:degree=4}, or a chain, such as {@code spectral:degree=1+boost}. */
    public FitOptions withEstimator(String spec) {
        return copy(options -> options.estimator = Spec.parseChain(spec));
    }

    /** Names the link. The default transformation becomes {@code optimal}, and the default rank that of the link. */
    public FitOptions withLink(String spec) {
        return copy(options -> options.link = Spec.parse(spec));
    }

    /** Names the law of the inputs of a known link. By default it is Gaussian, unless all rows have one length. */
    public FitOptions withInputs(String spec) {
        return copy(options -> options.inputs = Spec.parse(spec));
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
        return copy(options -> options.rank = OptionalInt.of(count));
    }

    /** Sets whether to whiten. */
    public FitOptions withWhitening(Whitening mode) {
        return copy(options -> options.whitening = mode);
    }

    /** Sets the only source of randomness. */
    public FitOptions withSeed(long value) {
        return copy(options -> options.seed = value);
    }

    Optional<Spec> link() {
        return Optional.ofNullable(link);
    }

    Optional<Spec> inputs() {
        return Optional.ofNullable(inputs);
    }

    List<Spec> estimator() {
        return estimator;
    }

    Optional<Spec> transformation() {
        return Optional.ofNullable(transformation);
    }

    OptionalInt rank() {
        return rank;
    }

    Whitening whitening() {
        return whitening;
    }

    long seed() {
        return seed;
    }
}
