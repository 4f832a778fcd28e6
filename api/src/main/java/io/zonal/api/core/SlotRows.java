package io.zonal.api.core;

/**
 * Rows whose cells are places in one list of slots. A slot is a knot of a number, a level, or a gap. A cell has the points of its
 * slot, moved by some share of the way to those of the next. The arrays go row by row, and must not change.
 *
 * @param columns the cells of a row
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record SlotRows(int columns, int[] slots, float[] shares) {
    /** Returns the number of rows. */
    public int rows() {
        return slots.length / columns;
    }
}
