package io.zonal.api.spi;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.data.Samples;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Everything that an estimator is given. It is immutable; each {@code with} method returns a changed copy. */
public final class Problem {
    /**
     * The part of an estimator's work that is wanted. {@code auto} asks for drafts from many starts, and has only the best
     * one polished. An estimator may ignore this, and always do all its work.
     */
    public enum Stage {
        /** All of it. */
        WHOLE,
        /** The cheap first part: enough to tell a good start from a bad one. */
        DRAFT,
        /** The last part: the start has the rank that is wanted, and is close to the answer. */
        POLISH
    }

    private Samples samples;
    private Transformation transformation;
    private int rank = 1;
    private boolean rankIsOpen;
    private Stage stage = Stage.WHOLE;
    private Effort effort = Effort.NORMAL;
    private TableFacts facts = TableFacts.of(0, false);
    private long seed;
    private @Nullable Subspace start;
    private @Nullable KnownLink link;
    private @Nullable Oracle oracle;
    private @Nullable Consumer<Skipped> skips;
    private Consumer<String> warnings = warning -> {};
    private Consumer<String> progress = step -> {};

    private Problem(Samples samples, Transformation transformation) {
        this.samples = samples;
        this.transformation = transformation;
    }

    /** Poses the search for one direction, with seed 0, the labels as they are, and nobody listening to warnings. */
    public static Problem of(Samples samples) {
        return new Problem(samples, (problem, degree) -> Transformed.ofUnknownSign(problem.samples()));
    }

    private Problem copy(Consumer<Problem> change) {
        Problem copy = new Problem(samples, transformation);
        copy.rank = rank;
        copy.rankIsOpen = rankIsOpen;
        copy.facts = facts;
        copy.seed = seed;
        copy.start = start;
        copy.stage = stage;
        copy.link = link;
        copy.oracle = oracle;
        copy.effort = effort;
        copy.skips = skips;
        copy.warnings = warnings;
        copy.progress = progress;
        change.accept(copy);
        return copy;
    }

    /** Returns the data, already centred and whitened as far as the user and the estimator's traits ask. */
    public Samples samples() {
        return samples;
    }

    /** Returns the data with the labels that the user's transformation gives at a degree. */
    public Transformed transformed(int degree) {
        return transformation.apply(this, degree);
    }

    /** Returns that transformation. */
    public Transformation transformation() {
        return transformation;
    }

    /** Returns the link, if the user named it. A plugin with {@link Trait#NEEDS_LINK} always has one. */
    public Optional<KnownLink> link() {
        return Optional.ofNullable(link);
    }

    /** Returns the function behind the labels, if it can be queried. A plugin with {@link Trait#NEEDS_ORACLE} always has one. */
    public Optional<Oracle> oracle() {
        return Optional.ofNullable(oracle);
    }

    /** Returns the number of directions wanted, which is less than the dimension. */
    public int rank() {
        return rank;
    }

    /** Returns whether an estimator that {@linkplain Trait#CHOOSES_RANK can} may return any number of directions, even 0. */
    public boolean isRankOpen() {
        return rankIsOpen;
    }

    /** Returns the number of classes if the label is their code 0, 1, ..., which has no order; otherwise 0. */
    public int classes() {
        return facts.classes();
    }

    /** Returns what else is known of the table. */
    public TableFacts facts() {
        return facts;
    }

    /** Returns the only source of randomness. */
    public long seed() {
        return seed;
    }

    /** Returns the directions to start from, if an earlier step found some. */
    public Optional<Subspace> start() {
        return Optional.ofNullable(start);
    }

    /**
     * Returns the matrix whose product with {@code x} gives the table's own columns, standardised, if they were mixed to whiten
     * them. It is for estimators that treat each column on its own.
     */
    public Optional<Matrix> unmixing() {
        return facts.unmixing().filter(matrix -> matrix.columns() == samples.dimension());
    }

    /** Returns the part of the work that is wanted, which by default is the whole. */
    public Stage stage() {
        return stage;
    }

    /** Tells the user of a doubt or a shortcut, such as a subsample. */
    public void warn(String warning) {
        warnings.accept(warning);
    }

    /** Returns how much time an estimator that chooses its own work may take. */
    public Effort effort() {
        return effort;
    }

    /** Tells the user of work that was left out to save time. Unless somebody collects those, it is a warning. */
    public void skip(Skipped work) {
        if (skips == null) {
            Skipped.describe(List.of(work)).forEach(warnings);
        } else {
            skips.accept(work);
        }
    }

    /** Tells whoever follows the fit, in a few words, what is being done now. */
    public void announce(String step) {
        progress.accept(step);
    }

    /** Replaces the data. */
    public Problem withSamples(Samples samples) {
        return copy(problem -> problem.samples = samples);
    }

    /** Replaces what is known of the table. */
    public Problem withFacts(TableFacts facts) {
        return copy(problem -> problem.facts = facts);
    }

    /** Replaces the transformation. */
    public Problem withTransformation(Transformation transformation) {
        return copy(problem -> problem.transformation = transformation);
    }

    /** Replaces the rank. */
    public Problem withRank(int rank) {
        return copy(problem -> {
            problem.rank = rank;
            problem.rankIsOpen = false;
        });
    }

    /** Leaves the rank to the estimator. */
    public Problem withOpenRank() {
        return copy(problem -> problem.rankIsOpen = true);
    }

    /** Replaces the seed. */
    public Problem withSeed(long seed) {
        return copy(problem -> problem.seed = seed);
    }

    /** Sets the directions to start from. */
    public Problem withStart(Subspace start) {
        return copy(problem -> problem.start = start);
    }

    /** Replaces the part of the work that is wanted. */
    public Problem withStage(Stage stage) {
        return copy(problem -> problem.stage = stage);
    }

    /** Sets the link. */
    public Problem withLink(KnownLink link) {
        return copy(problem -> problem.link = link);
    }

    /** Sets the function that can be queried. */
    public Problem withOracle(Oracle oracle) {
        return copy(problem -> problem.oracle = oracle);
    }

    /** Sends warnings elsewhere. */
    public Problem withWarningsTo(Consumer<String> listener) {
        return copy(problem -> problem.warnings = listener);
    }

    /** Sends announcements, and what was skipped, elsewhere. Without a listener for it, skipped work is a warning. */
    public Problem withProgressTo(Consumer<String> steps, @Nullable Consumer<Skipped> skipped) {
        return copy(problem -> {
            problem.progress = steps;
            problem.skips = skipped;
        });
    }

    /** Replaces the effort. */
    public Problem withEffort(Effort effort) {
        return copy(problem -> problem.effort = effort);
    }
}
