package io.zonal.api.spi;

/** A fact about a plugin that the host acts on. No code looks at a plugin's name or class instead. */
public enum Trait {
    /** Rotating the inputs rotates the estimate. */
    EQUIVARIANT,
    /** The estimator needs exactly whitened inputs, even where they look isotropic already. */
    NEEDS_WHITENED,
    /** The estimator needs its columns unmixed: they are centred and scaled, but not whitened. */
    NEEDS_UNROTATED,
    /**
     * {@code auto} tries this estimator; a harmonic one, at each of its degrees. If it has an option {@code max-degree},
     * that is set to the one of {@code auto}. A {@link #REFINER} is also run from the directions of the other candidates,
     * and only from those if it {@link #NEEDS_START}.
     */
    AUTO_CANDIDATE,
    /** The estimator can go on from {@link Problem#start()}, so it may follow another in a chain. */
    REFINER,
    /** The estimator chooses the rank itself when it {@linkplain Problem#isRankOpen() is open}, as it is by default. */
    CHOOSES_RANK,
    /**
     * Without a known link, the estimator's directions are a start, beside which the host fits models of its own and chooses. If it
     * is asked for a {@linkplain Problem.Stage#DRAFT draft}, it runs only what is cheap.
     */
    PROPOSES_STARTS,
    /** The estimator cannot begin a chain. */
    NEEDS_START,
    /** The plugin needs {@link Problem#link()}. */
    NEEDS_LINK,
    /** The estimator scans the rows in order. Where they lie on other machines, it gets a bounded sample. */
    READS_IN_ORDER,

    /** The estimator needs {@link Problem#oracle()}. The inputs are then left as they are. */
    NEEDS_ORACLE,

    /** {@code auto} tries this estimator where the predictors outnumber the rows, and only those that say so. */
    HANDLES_WIDE,

    /** At its degrees, it meets the bound on samples, so the planner recommends it for few rows. */
    SAMPLE_OPTIMAL,
    /** At its degrees, it meets the bound on queries, so the planner recommends it for speed. */
    RUNTIME_OPTIMAL,
    /** The estimator suits rows whose gaps were filled and marked, so by default they are kept for it, and not dropped. */
    HANDLES_FILLED_GAPS,
    /** The estimator copes with columns that repeat one another, or outnumber the rows, so they are only centred and scaled. */
    HANDLES_COLLINEAR,

    /**
     * The estimator takes a {@link Problem#start()} of the rank that is wanted or of a lower one, and adds the directions
     * that are missing. {@code auto} hands such a candidate the best directions of the rank below.
     */
    ADDS_DIRECTIONS,

    /**
     * The estimator counts each row by its weight, as the sums of the core do. Any other is refused for weighted rows, and
     * {@code auto} leaves it out.
     */
    TAKES_WEIGHTS,

    /** The estimator is of use where rows are scarce. So {@code auto} gives it a larger budget, and all rows or none. */
    NEEDS_ALL_ROWS,

    /** The estimator works from {@link TableFacts#gradientProducts()}. Where there are some, {@code auto} leaves the work to it. */
    NEEDS_GRADIENTS
}
