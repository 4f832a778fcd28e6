package io.zonal.training;

/** Which models may be chosen: those whose numbers are all straight, and those that bend each by a curve. */
public record AllowedForms(boolean straight, boolean curved) {
    static final AllowedForms BOTH = new AllowedForms(true, true);
}
