package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.simulation.sweep.SampleSize;
import io.zonal.simulation.sweep.SweepDesign;
import io.zonal.tables.Whitening;
import java.util.List;
import java.util.function.Consumer;

/** What {@link Zonal#sweep} runs. It is immutable; each {@code with} method returns a changed copy. */
public final class SweepOptions {
    private final List<String> estimators;
    private final List<String> links;
    private final List<Integer> dimensions;
    private List<String> inputs = List.of("gaussian");
    private List<SampleSize> sizes = List.of();
    private SampleSize mostSamples = SampleSize.parse(SweepDesign.USUAL_LIMIT);
    private long firstSeed;
    private int seeds = SweepDesign.USUAL_SEEDS;
    private double overlap = SweepDesign.USUAL_OVERLAP;
    private String transformation = "";
    private boolean knownLink;
    private Whitening whitening = Whitening.AUTO;
    private boolean choosesRank;

    private SweepOptions(List<String> estimators, List<String> links, List<Integer> dimensions) {
        this.estimators = required(estimators, "estimator");
        this.links = required(links, "link");
        this.dimensions = required(dimensions, "dimension");
    }

    /** Runs each estimator on each link, given as specs, in each dimension. */
    public static SweepOptions of(List<String> estimators, List<String> links, List<Integer> dimensions) {
        return new SweepOptions(estimators, links, dimensions);
    }

    private static <T> List<T> required(List<T> values, String what) {
        if (values.isEmpty()) {
            throw new BadInputException("a sweep needs at least one " + what);
        }
        return List.copyOf(values);
    }

    private SweepOptions copy(Consumer<SweepOptions> change) {
        SweepOptions copy = new SweepOptions(estimators, links, dimensions);
        copy.inputs = inputs;
        copy.sizes = sizes;
        copy.mostSamples = mostSamples;
        copy.firstSeed = firstSeed;
        copy.seeds = seeds;
        copy.overlap = overlap;
        copy.transformation = transformation;
        copy.knownLink = knownLink;
        copy.whitening = whitening;
        copy.choosesRank = choosesRank;
        change.accept(copy);
        return copy;
    }

    /** Sets the specs of the input laws. By default there is {@code gaussian}. */
    public SweepOptions withInputs(List<String> laws) {
        return copy(options -> options.inputs = required(laws, "input law"));
    }

    /** Sets the numbers of rows, such as {@code 4000}, {@code 10d} or {@code 2d^1.5}. By default it searches for where half the runs recover. */
    public SweepOptions withSamples(List<String> rows) {
        return copy(
                options -> options.sizes = rows.stream().map(SampleSize::parse).toList());
    }

    /** Sets where that search gives up; by default at 4,000,000 rows. */
    public SweepOptions withMaxSamples(String rows) {
        return copy(options -> options.mostSamples = SampleSize.parse(rows));
    }

    /** Sets the overlap that counts as recovery; by default 0.8. */
    public SweepOptions withOverlap(double target) {
        return copy(options -> options.overlap = target);
    }

    /** Sets the runs of each cell, and the seed of the first; by default 10, from 0. */
    public SweepOptions withSeeds(int count, long first) {
        return copy(options -> {
            options.seeds = count;
            options.firstSeed = first;
        });
    }

    /** Sets whether the estimators are told the link. One that needs it always is. */
    public SweepOptions withKnownLink(boolean isTold) {
        return copy(options -> options.knownLink = isTold);
    }

    /** Sets whether they must find the rank. By default they are given the link's. */
    public SweepOptions withChosenRank(boolean chooses) {
        return copy(options -> options.choosesRank = chooses);
    }

    /** As for {@link FitOptions}. */
    public SweepOptions withTransformation(String spec) {
        return copy(options -> options.transformation = spec);
    }

    /** As for {@link FitOptions}. */
    public SweepOptions withWhitening(Whitening mode) {
        return copy(options -> options.whitening = mode);
    }

    SweepDesign design() {
        return new SweepDesign(
                estimators,
                links,
                inputs,
                dimensions,
                sizes,
                mostSamples,
                firstSeed,
                seeds,
                overlap,
                transformation,
                knownLink,
                whitening,
                choosesRank);
    }
}
