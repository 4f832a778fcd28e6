package io.zonal.runner;

/** Whether the model may bend each numeric column by a curve of its own. */
public enum Curves {
    /** Where held-out rows favour that. */
    AUTO,
    /** Always. */
    ON,
    /** Never, so the model is a smooth link of the {@link Fit#directions()}. */
    OFF
}
