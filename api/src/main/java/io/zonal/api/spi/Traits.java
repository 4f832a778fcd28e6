package io.zonal.api.spi;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What a plugin is, needs and can do. */
public final class Traits {
    private final Set<Trait> flags;
    private final List<Integer> degrees;
    private final int highestRank;

    private Traits(Set<Trait> flags, List<Integer> degrees, int highestRank) {
        this.flags = flags;
        this.degrees = degrees;
        this.highestRank = highestRank;
    }

    /** Returns the given traits, with no degrees and no limit on the rank. */
    public static Traits of(Trait... flags) {
        return new Traits(Set.copyOf(List.of(flags)), List.of(), Integer.MAX_VALUE);
    }

    /** Declares a harmonic estimator for a range of degrees. It takes its degree from an option {@code degree}. */
    public Traits harmonicAt(int lowest, int highest) {
        return new Traits(flags, IntStream.rangeClosed(lowest, highest).boxed().toList(), highestRank);
    }

    /** Declares the most directions that the estimator can find. */
    public Traits upToRank(int rank) {
        return new Traits(flags, degrees, rank);
    }

    /** Returns whether the plugin has a trait. */
    public boolean has(Trait trait) {
        return flags.contains(trait);
    }

    /** Returns the degrees at which it is harmonic. */
    public List<Integer> degrees() {
        return degrees;
    }

    /** Returns the most directions that it can find. */
    public int highestRank() {
        return highestRank;
    }
}
