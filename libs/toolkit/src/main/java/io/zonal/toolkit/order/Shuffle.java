package io.zonal.toolkit.order;

import java.util.random.RandomGenerator;

/** Random permutations. */
public final class Shuffle {
    private Shuffle() {}

    /** Returns the numbers below {@code count} in a uniformly random order. */
    public static int[] order(int count, RandomGenerator random) {
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            int j = random.nextInt(i + 1);
            order[i] = order[j];
            order[j] = i;
        }
        return order;
    }
}
