package io.zonal.runner;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.Monotone;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Spec;
import io.zonal.tables.Missing;
import io.zonal.tables.Whitening;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to fit. It is immutable; each {@code with} method returns a changed copy. */
public final class FitOptions {
    /** A name may hold commas and colons. */
    private static final Pattern HELD = Pattern.compile("(?is)(.+?): *(up|down) *(,|$)");

    private List<Spec> estimator = Spec.parseChain("auto");
    private @Nullable Spec link;
    private @Nullable Spec inputs;
    private @Nullable Spec transformation;
    private OptionalInt rank = OptionalInt.empty();
    private Whitening whitening = Whitening.AUTO;
    private @Nullable Missing missing;
    private Family family = Family.AUTO;
    private @Nullable Curves curves;
    private Map<String, Monotone> monotone = Map.of();
    private @Nullable String positive;
    private Effort effort = Effort.NORMAL;
    private long seed;
    private boolean rankIsOpen;
    private boolean model = true;
    private boolean importances;
    private OptionalInt spectrum = OptionalInt.empty();
    private int bootstrap;
    private double falseDiscoveryRate = 0.1;
    private boolean independentRows;
    private boolean checks = true;
    private Consumer<String> progress = step -> {};

    private FitOptions() {}

    /** Returns the estimator {@code auto} with the transformation {@code learned}, a model, and seed 0. */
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
        copy.missing = missing;
        copy.family = family;
        copy.curves = curves;
        copy.monotone = monotone;
        copy.positive = positive;
        copy.seed = seed;
        copy.effort = effort;
        copy.rankIsOpen = rankIsOpen;
        copy.model = model;
        copy.importances = importances;
        copy.spectrum = spectrum;
        copy.bootstrap = bootstrap;
        copy.falseDiscoveryRate = falseDiscoveryRate;
        copy.independentRows = independentRows;
        copy.checks = checks;
        copy.progress = progress;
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

    /** Sets the number of directions. By default {@code auto} chooses it, and other estimators find one. */
    public FitOptions withRank(int count) {
        if (count < 1) {
            throw new BadInputException("the rank must be at least 1, not " + count);
        }
        return copy(options -> {
            options.rank = OptionalInt.of(count);
            options.rankIsOpen = false;
        });
    }

    /** Lets held-out rows choose the number of directions, from 0 up, for any estimator. */
    public FitOptions withChosenRank() {
        return copy(options -> {
            options.rank = OptionalInt.empty();
            options.rankIsOpen = true;
        });
    }

    /** Sets whether to whiten. */
    public FitOptions withWhitening(Whitening mode) {
        return copy(options -> options.whitening = mode);
    }

    /**
     * Sets what happens to rows with gaps, in the fit and when its model scores them. By default {@code auto} fills them,
     * unless the link is known, and other estimators drop them. A {@link io.zonal.api.data.Table} has dropped its own already.
     */
    public FitOptions withMissing(Missing rule) {
        return copy(options -> options.missing = rule);
    }

    /** Sets the law of the target that the model assumes. */
    public FitOptions withFamily(Family law) {
        return copy(options -> options.family = law);
    }

    /** Sets whether the model has curves. By default held-out rows decide for {@code auto}, and other estimators get none. */
    public FitOptions withCurves(Curves mode) {
        return copy(options -> options.curves = mode);
    }

    /**
     * Holds the prediction to one way as a column of numbers grows, for every possible row. Of two classes it is the chance of the
     * {@linkplain #withPositive positive} one. It needs the estimator {@code auto}. Call it once for each column.
     */
    public FitOptions withMonotone(String column, Monotone way) {
        Map<String, Monotone> all = new LinkedHashMap<>(monotone);
        if (all.computeIfAbsent(column, any -> way) != way) {
            throw new BadInputException("'" + column + "' cannot be held both up and down");
        }
        return copy(options -> options.monotone = Collections.unmodifiableMap(all));
    }

    /** Does the same for a list such as {@code age:up,water:down}. */
    public FitOptions withMonotone(String list) {
        FitOptions options = this;
        Matcher next = HELD.matcher(list);
        for (int at = 0; at == 0 || at < list.length(); at = next.end()) {
            if (!next.region(at, list.length()).lookingAt()) {
                throw new BadInputException(
                        "a monotone column is given as NAME:up or NAME:down, not as '" + list.substring(at) + "'");
            }
            options = options.withMonotone(next.group(1).strip(), Monotone.of(next.group(2)));
        }
        return options;
    }

    /** Says which of two classes is the event, and so comes second. By default they are sorted. */
    public FitOptions withPositive(String name) {
        return copy(options -> options.positive = name);
    }

    /** Sets how much time {@code auto} may spend on costly candidates. The notes of a fit name those that it skipped. */
    public FitOptions withEffort(Effort budget) {
        return copy(options -> options.effort = budget);
    }

    /** Sets the only source of randomness. */
    public FitOptions withSeed(long value) {
        return copy(options -> options.seed = value);
    }

    /** Sets whether to fit a {@link Model}. Testing it on held-out rows runs a named estimator up to five more times. */
    public FitOptions withModel(boolean wanted) {
        return copy(options -> options.model = wanted);
    }

    /** Sets whether the columns are tested even without a {@link Model}, wherever the rank is chosen on held-out rows. */
    public FitOptions withImportances(boolean wanted) {
        return copy(options -> options.importances = wanted);
    }

    /** Sets the highest degree of the harmonic spectrum, or 0 for none. By default it is 4 for {@code auto} on predictors that look elliptical, else 0. */
    public FitOptions withSpectrum(int highestDegree) {
        if (highestDegree < 0 || highestDegree > Unfolding.MAX_DEGREE) {
            throw new BadInputException(
                    "the spectrum's degree must be from 0 to " + Unfolding.MAX_DEGREE + ", not " + highestDegree);
        }
        return copy(options -> options.spectrum = OptionalInt.of(highestDegree));
    }

    /** Sets how many further fits give intervals for the loadings: 0, or from 10 to 10,000. */
    public FitOptions withBootstrap(int replicates) {
        if (replicates != 0 && (replicates < 10 || replicates > 10_000)) {
            throw new BadInputException("the bootstrap needs from 10 to 10000 replicates, not " + replicates);
        }
        return copy(options -> options.bootstrap = replicates);
    }

    /** Sets the expected share of the {@linkplain Importance#isSelected() selected} columns that do not matter. By default it is 0.1. */
    public FitOptions withFalseDiscoveryRate(double rate) {
        if (!(rate > 0 && rate < 1)) {
            throw new BadInputException(
                    "the false discovery rate must lie between 0 and 1, such as 0.1, and is " + rate);
        }
        return copy(options -> options.falseDiscoveryRate = rate);
    }

    /** Declares the rows independent. By default, near copies and rows that follow one another closely are held out together. */
    public FitOptions withIndependentRows(boolean known) {
        return copy(options -> options.independentRows = known);
    }

    /** Sets whether to search the data for reasons to doubt the result. That changes only the warnings and the time. */
    public FitOptions withChecks(boolean wanted) {
        return copy(options -> options.checks = wanted);
    }

    /** Sends a few words on each step to a listener, from any thread. The wording is for people, and may change. */
    public FitOptions withProgress(Consumer<String> listener) {
        return copy(options -> options.progress = listener);
    }

    /** Returns the options that shape a model, other than the seed, as flags of the command line. */
    @Override
    public String toString() {
        return "--estimator " + estimator.stream().map(Spec::toString).collect(joining("+"))
                + (rankIsOpen ? " --rank auto" : rank.isPresent() ? " --rank " + rank.getAsInt() : "")
                + link().map(spec -> " --link " + spec).orElse("")
                + inputs().map(spec -> " --inputs " + spec).orElse("")
                + transformation().map(spec -> " --transform " + spec).orElse("")
                + missing()
                        .map(rule -> " --missing " + rule.name().toLowerCase(Locale.ROOT))
                        .orElse("")
                + (family == Family.AUTO ? "" : " --family " + family.name().toLowerCase(Locale.ROOT))
                + curves().map(mode -> " --curves " + mode.name().toLowerCase(Locale.ROOT))
                        .orElse("")
                + monotone.entrySet().stream()
                        .map(held -> " --monotone " + held.getKey() + ":" + held.getValue())
                        .collect(joining())
                + positive().map(name -> " --positive " + name).orElse("") + (independentRows ? " --independent" : "")
                + (effort == Effort.NORMAL ? "" : " --effort " + effort)
                + " --whiten " + whitening.name().toLowerCase(Locale.ROOT);
    }

    Optional<Missing> missing() {
        return Optional.ofNullable(missing);
    }

    Family family() {
        return family;
    }

    Optional<Curves> curves() {
        return Optional.ofNullable(curves);
    }

    Map<String, Monotone> monotone() {
        return monotone;
    }

    Optional<String> positive() {
        return Optional.ofNullable(positive);
    }

    boolean isRankOpen() {
        return rankIsOpen;
    }

    boolean wantsImportances() {
        return model || importances;
    }

    boolean wantsModel() {
        return model;
    }

    OptionalInt spectrum() {
        return spectrum;
    }

    int bootstrap() {
        return bootstrap;
    }

    double falseDiscoveryRate() {
        return falseDiscoveryRate;
    }

    boolean hasIndependentRows() {
        return independentRows;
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

    boolean wantsChecks() {
        return checks;
    }

    Consumer<String> progress() {
        return progress;
    }

    Effort effort() {
        return effort;
    }
}
