package io.zonal.api;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Derives independent random streams from one explicit seed. */
public final class Seeds {
    private Seeds() {}

    /** Hashes a seed with a number, such as a block's position or a row's key. */
    public static long derive(long seed, long salt) {
        return mix(mix(seed + 0x9e3779b97f4a7c15L) + salt);
    }

    /** Hashes a seed with the name of its use, so that two uses of one seed are independent. */
    public static long derive(long seed, String purpose) {
        return derive(seed, purpose.hashCode());
    }

    /** Hashes a seed and a number to a point of [0, 1). */
    public static double uniform(long seed, long salt) {
        return (derive(seed, salt) >>> 11) * 0x1p-53;
    }

    /** Returns a new generator for one use of a seed. */
    public static RandomGenerator generator(long seed, String purpose) {
        return new SplittableRandom(derive(seed, purpose));
    }

    /** The SplitMix64 finaliser: a bijection in which every input bit moves every output bit. */
    private static long mix(long bits) {
        long z = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
