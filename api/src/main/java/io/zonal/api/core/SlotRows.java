package io.zonal.api.core;

/**
 * Rows whose cells are places in one list of slots. A slot is a knot of a number, a level, or a gap. A cell has the points of its
 * slot, moved by some share of the way to those of the next. The arrays go row by row, and must not change.
 *
 * @param columns the cells of a row
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record SlotRows(int columns, int[] slots, float[] shares) {
    /** The cells in a line of the cache. */
    private static final int PER_LINE = 16;

    /** Returns the number of rows. */
    public int rows() {
        return slots.length / columns;
    }

    /** As {@link Examples#bringIntoCache}. */
    public int bringIntoCache(int[] rows) {
        int bits = 0;
        for (int cell = 0; cell < columns + PER_LINE - 1; cell += PER_LINE) {
            int within = Math.min(cell, columns - 1);
            for (int k = 0; k < rows.length && within >= 0; k++) {
                bits |= slots[rows[k] * columns + within] | Float.floatToRawIntBits(shares[rows[k] * columns + within]);
            }
        }
        return bits;
    }
}
