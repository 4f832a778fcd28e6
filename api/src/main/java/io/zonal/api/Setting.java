package io.zonal.api;

/**
 * Something that the user can set. A message says in words what is wrong, and points to one of these, so that each front
 * end can add how it is spelt there.
 */
public enum Setting {
    /** The encoding of a text file. */
    ENCODING,
    /** What stands between cells. */
    SEPARATOR,
    /** The decimal mark. */
    DECIMAL,
    /** Whether the first line holds names. */
    HEADER,
    /** The lines above the table. */
    SKIP,
    /** The sheet of a workbook. */
    SHEET,
    /** A separate file of labels. */
    LABELS,
    /** The column to explain. */
    TARGET,
    /** The columns that are to be predictors. */
    FEATURES,
    /** What happens to rows with gaps. */
    MISSING,
    /** The estimator. */
    ESTIMATOR,
    /** The number of directions. */
    RANK,
    /** The law of the target around its mean. */
    FAMILY,
    /** The link, where it is known. */
    LINK,
    /** A simulated stream, in place of a table. */
    SIMULATION,
    /** The file of a model. */
    MODEL,
    /** The column that says which rows belong together. */
    GROUP,
    /** The column that orders the rows in time. */
    TIME,
    /** The column that says how much each row counts. */
    WEIGHTS,
    /** The column that says how many observations each row stands for. */
    COUNTS,
    /** Whether the numbers of a column are amounts, or levels or classes. */
    READING,
    /** The codes that stand for a value that was not measured. */
    MISSING_VALUES,
    /** The naming of the columns in which a new row lies outside the training range. */
    OUTSIDE,
    /** The class that is the event. */
    POSITIVE,
    /** The columns that hold the gradient of the target. */
    GRADIENTS
}
