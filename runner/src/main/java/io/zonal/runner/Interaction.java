package io.zonal.runner;

import com.google.common.base.Suppliers;
import io.zonal.api.Matrix;
import io.zonal.diagnostics.columns.Interactions;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Two columns, or sets of them, whose effects on the score do not add up. */
public final class Interaction {
    private final Importance first;
    private final Importance second;
    private final double share;
    private final Supplier<Interactions.Surface> surface;

    /** The ascending values of a number, or else some levels, at which a column is held. */
    public record Side(String column, List<Double> values, List<String> levels) {}

    Interaction(Importance first, Importance second, double share, Supplier<Interactions.Surface> surface) {
        this.first = first;
        this.second = second;
        this.share = share;
        this.surface = Suppliers.memoize(surface::get);
    }

    /** Returns the one that matters more. */
    public Importance first() {
        return first;
    }

    /** Returns the other. */
    public Importance second() {
        return second;
    }

    /** Returns the variance of the terms of the score that take both, as a share of the score's. */
    public double share() {
        return share;
    }

    /** Returns where the first and the second are held for the {@link #means}. */
    public List<Side> sides() {
        return Stream.of(surface.get().first(), surface.get().second())
                .map(side -> new Side(side.column(), side.values(), side.levels()))
                .toList();
    }

    /** Returns the mean prediction, with a row for each value of the first. It is NaN where the rows have no such pair. */
    public Matrix means() {
        return surface.get().means();
    }

    /** Returns the position of the class whose probability that is; 0 for a number. */
    public int output() {
        return surface.get().output();
    }
}
