package io.zonal.training;

/** Whether a model may bend each number by a curve of its own. */
public enum Curves {
    /** Where held-out rows favour that. */
    AUTO,
    ON,
    OFF
}
