package io.zonal.api;

import java.util.Locale;

/** The only way that a prediction may move as a column grows, while the others stay as they are. */
public enum Monotone {
    /** It never falls. */
    UP,
    /** It never rises. */
    DOWN;

    /** Reads {@code up} or {@code down}. */
    public static Monotone of(String word) {
        for (Monotone way : values()) {
            if (way.name().equalsIgnoreCase(word)) {
                return way;
            }
        }
        throw new BadInputException("a monotone column goes up or down, not '" + word + "'");
    }

    /** Returns 1 or -1. */
    public int sign() {
        return this == UP ? 1 : -1;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
