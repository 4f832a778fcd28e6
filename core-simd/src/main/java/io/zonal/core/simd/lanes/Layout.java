package io.zonal.core.simd.lanes;

import io.zonal.api.data.RawBlock;

/**
 * The two layouts that the loops work on. Data rows always lie along the vector lanes, so no dimension is awkward.
 *
 * <p>A <i>panel</i> holds one block by column, at the places that {@link #at} gives, and everything past its rows and
 * columns is 0. A <i>column</i> is a panel with only one. A <i>strip</i> is scratch space for {@link #TILE} columns,
 * interleaved a vector at a time; see {@link Primitives#stripIndex}. Each begins at {@link #ALIGNED}, as a load that
 * straddles two cache lines costs two.
 */
public final class Layout {
    /** Where objects begin at multiples of 64 bytes, this element of an array of floats begins a cache line. */
    public static final int ALIGNED = 12;
    /** The same, for doubles. */
    public static final int ALIGNED_DOUBLE = 6;
    /** The most rows in a panel. */
    public static final int ROWS = RawBlock.MAX_ROWS;
    /** A constant, so that offsets are immediates, and no power of two, so that columns spread over cache sets. */
    public static final int STRIDE = ROWS + 16;
    /** The columns in a strip. Six times two accumulators, and their operands, fit in 16 vector registers. */
    public static final int TILE = 6;
    /** The walkers that move together, one per lane of two of the widest vectors. */
    public static final int TEAM = 32;

    /** The rows of doubles that a tile of outer products covers. */
    public static final int BAND = 4;

    /** Two of the widest vectors. */
    private static final int GRANULE = 32;

    private Layout() {}

    /** Returns where a panel of floats keeps an entry. */
    public static int at(int row, int column) {
        return ALIGNED + column * STRIDE + row;
    }

    /** Returns where a panel of doubles keeps an entry. */
    public static int doubleAt(int row, int column) {
        return ALIGNED_DOUBLE + column * STRIDE + row;
    }

    /** Returns the number of rows that the loops run over. */
    public static int padded(int rows) {
        return (rows + GRANULE - 1) / GRANULE * GRANULE;
    }

    /** Returns the columns that a panel stores, so that tiles may read past its last. */
    public static int storedColumns(int columns) {
        return Math.max(TILE, columns + columns % 2);
    }

    /** Returns the row after the first strip of a triangle, which is the one that may be incomplete. */
    public static int firstStripEnd(int side) {
        return (side - 1) % TILE + 1;
    }

    /** Returns the length to which a row of doubles is padded: two of the widest vectors. */
    public static int doubleStride(int width) {
        return (width + 15) / 16 * 16;
    }

    /** Returns a longer stride, of an odd number of cache lines, so that rows spread over the cache's sets. */
    public static int spreadStride(int width) {
        return doubleStride(width) + 8;
    }

    /** Returns the column at which the tile of doubles that holds a column starts. */
    public static int alignedColumn(int column) {
        return column / 16 * 16;
    }

    /** Returns the rows of whole bands that hold so many. */
    public static int bandedRows(int rows) {
        return (rows + BAND - 1) / BAND * BAND;
    }

    /** Copies the first rows of a column from one panel to another. */
    public static void copyColumn(float[] from, int fromColumn, float[] to, int toColumn, int rows) {
        System.arraycopy(from, at(0, fromColumn), to, at(0, toColumn), rows);
    }

    /** Allocates a panel of zeros. */
    public static float[] panel(int columns) {
        return new float[Math.multiplyExact(storedColumns(columns), STRIDE)];
    }

    /** Allocates a panel of doubles. */
    public static double[] doublePanel(int columns) {
        return new double[Math.multiplyExact(storedColumns(columns), STRIDE)];
    }

    /** Allocates a column of zeros. */
    public static float[] column(int rows) {
        return new float[ALIGNED + rows];
    }

    /** Allocates a strip. */
    public static float[] strip() {
        return column(TILE * ROWS);
    }
}
