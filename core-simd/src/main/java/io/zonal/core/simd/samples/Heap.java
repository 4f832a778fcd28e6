package io.zonal.core.simd.samples;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Shape;
import io.zonal.api.data.TableBuilder;
import io.zonal.core.simd.kernel.PanelBlock;

/** How the heap is shared out. It looks at the limit and not at present use, so that decisions repeat. */
public final class Heap {
    private Heap() {}

    /** Returns the most that one cached copy of the rows may take. */
    static double forOneCopy() {
        return 0.2 * Runtime.getRuntime().maxMemory();
    }

    /** Returns what is left for working arrays beside the raw table, its samples, and one fold of them. */
    public static double freeBeside(Shape shape) {
        double heap = (double) Runtime.getRuntime().maxMemory();
        double copy = shape.rows() * PanelBlock.bytesPerRow(shape.dimension(), 1);
        double raw = 8.0 * shape.rows() * shape.dimension();
        double rows = (TableBuilder.staysInMemory(shape.rows(), shape.dimension()) ? raw : 0)
                + (copy <= forOneCopy() ? 2 * copy : 0);
        return 0.8 * heap - (shape.isRemote() ? 0 : rows);
    }

    /** Returns whether rows are too many to keep, so that each pass reads and maps them again. */
    public static boolean isOutgrownBy(Shape shape) {
        return !shape.isRemote() && shape.rows() * PanelBlock.bytesPerRow(shape.dimension(), 1) > forOneCopy();
    }

    /** Refuses a task that takes more than half the heap. */
    public static void require(String task, double bytes) {
        double free = 0.5 * Runtime.getRuntime().maxMemory();
        if (bytes > free) {
            throw BadInputException.tooLarge(task, bytes, free);
        }
    }
}
