package io.zonal.tables.coding;

import java.util.List;

/**
 * An input that gets no loading.
 *
 * @param sources the inputs that it is a linear function of; none if it is constant
 * @param exactly whether that holds exactly, and not just nearly
 */
public record DroppedInput(int input, List<Integer> sources, boolean exactly) {}
