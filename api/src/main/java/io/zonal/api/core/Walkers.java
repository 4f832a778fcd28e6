package io.zonal.api.core;

import io.zonal.api.data.Block;
import java.util.List;

/**
 * Points on the sphere that all see the same rows, one per vector lane, each climbing by one projected gradient step
 * per row. An instance serves one thread.
 *
 * <p>For a walker {@code w} with sign {@code s}, a row's objective is {@code s sum_c gains[c] T_c Q_c(z . w)}, where
 * {@code T_c} is label column {@code c}, and {@code Q_c} the Gegenbauer polynomial of that column's degree.
 */
public interface Walkers {
    /**
     * What the walkers climb.
     *
     * @param degrees the degree of each label column
     * @param squaredLoss whether to subtract {@code Q_0^2 / 2}, so that one column gives the loss {@code (T - Q)^2}
     */
    record Objective(List<Integer> degrees, boolean squaredLoss) {}

    /**
     * Takes one step of a given size, which may be 0, for each row from {@code from} up to {@code to}.
     *
     * @return the mean squared length of the gradients
     */
    double climb(Block block, int from, int to, double step, double[] gains);

    /** Adds each walker's objectives on some rows, with gains of 1, to {@code sums}, and their squares to {@code squares}. */
    void score(Block block, int from, int to, double[] sums, double[] squares);

    /** Returns where a walker stands. */
    double[] position(int walker);
}
