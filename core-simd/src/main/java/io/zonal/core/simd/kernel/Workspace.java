package io.zonal.core.simd.kernel;

import io.zonal.api.data.Block;
import io.zonal.api.data.Kernels;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.lanes.Primitives;
import io.zonal.toolkit.polynomials.Gegenbauer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's loops and scratch space, and the {@link Kernels} that plugins see. */
public final class Workspace implements Kernels {
    /** A panel of ones, for plain sums. */
    static final float[] ONES = Layout.panel(1);

    static {
        Arrays.fill(ONES, 1);
    }

    private static final int FLOATS_PER_LINE = 16;

    private final Primitives loops;
    private final int[] fetched = new int[1];
    private final List<float[]> strips = new ArrayList<>();
    private final List<float[]> columns = new ArrayList<>();
    private final List<float[]> panels = new ArrayList<>();
    private final double[][][] doubleColumns = new double[2][0][];
    private float[] tileSums = new float[0];
    private @Nullable DoubleRows doubleRows;
    private @Nullable DoublePanel doublePanel;

    /** Starts with no scratch space. */
    public Workspace(Backend backend) {
        this.loops = backend.newPrimitives();
    }

    /** Returns the workspace behind the interface. */
    public static Workspace of(Kernels kernels) {
        return (Workspace) kernels;
    }

    /** Returns the innermost loops. */
    public Primitives loops() {
        return loops;
    }

    /** Returns a scratch column. {@link TensorKernels} takes one per order from 3 up, so 0 to 2 are the caller's. */
    public float[] column(int index) {
        while (columns.size() <= index) {
            columns.add(Layout.column(Layout.ROWS));
        }
        return columns.get(index);
    }

    /** Returns scratch columns of doubles, of exactly these sizes. */
    double[][] doubleColumns(int index, int count, int rows) {
        if (doubleColumns[index].length != count || doubleColumns[index][0].length != rows) {
            doubleColumns[index] = new double[count][rows];
        }
        return doubleColumns[index];
    }

    /** Returns scratch space for a block of rows of doubles. */
    public DoubleRows doubleRows(int width) {
        if (doubleRows == null || doubleRows.width() != width) {
            doubleRows = new DoubleRows(Layout.ROWS, width);
        }
        return doubleRows;
    }

    /** Returns scratch space for a block of doubles by column, which holds whatever finite values were left in it. */
    public DoublePanel doublePanel(int width) {
        if (doublePanel == null || doublePanel.width() != width) {
            doublePanel = new DoublePanel(width);
        }
        return doublePanel;
    }

    /** Returns a scratch panel, which holds whatever finite values were left in it. */
    float[] panel(int index, int columnCount) {
        while (panels.size() <= index) {
            panels.add(new float[0]);
        }
        if (panels.get(index).length < Layout.storedColumns(columnCount) * Layout.STRIDE) {
            panels.set(index, Layout.panel(columnCount));
        }
        return panels.get(index);
    }

    /**
     * Reads one entry of each cache line of a panel. Memory delivers them in order several times as fast as a tile would ask for
     * them, and Java has no instruction to fetch ahead. The entries are kept, or the compiler would drop the loop.
     */
    void bringIntoCache(float[] panel) {
        int bits = 0;
        for (int at = 0; at < panel.length; at += FLOATS_PER_LINE) {
            bits |= Float.floatToRawIntBits(panel[at]);
        }
        fetched[0] = bits;
    }

    float[] strip(int index) {
        while (strips.size() <= index) {
            strips.add(Layout.strip());
        }
        return strips.get(index);
    }

    /** Returns room for one tile's worth of numbers for each of so many columns. */
    float[] tileSums(int count) {
        if (tileSums.length < Layout.TILE * count) {
            tileSums = new float[Layout.TILE * count];
        }
        return tileSums;
    }

    @Override
    public double[] project(Block block, double[] v) {
        return widen(cosines(block, v), block.rows(), 1);
    }

    @Override
    public double[] gegenbauer(Block block, int degree, double[] v) {
        Gegenbauer sphere = new Gegenbauer(block.dimension());
        float[] values = cosines(block, v);
        new GegenbauerSeries(sphere, sphere.monic(degree)).evaluate(loops, values, values, Layout.padded(block.rows()));
        return widen(values, block.rows(), sphere.leadingCoefficient(degree));
    }

    @Override
    public void addFirstMoment(Block block, double[] factors, double[] sum) {
        addMoment(block, 1, factors, sum);
    }

    @Override
    public void addSecondMoment(Block block, double[] factors, double[] sum) {
        addMoment(block, 2, factors, sum);
    }

    private void addMoment(Block block, int order, double[] factors, double[] sum) {
        requireLength("factors", block.rows(), factors);
        float[] narrow = column(0);
        Arrays.fill(narrow, 0);
        for (int r = 0; r < factors.length; r++) {
            narrow[Layout.at(r, 0)] = (float) factors[r];
        }
        new TensorKernels(this, PanelBlock.of(block)).addMoment(order, narrow, sum);
    }

    private float[] cosines(Block block, double[] v) {
        requireLength("v", block.dimension(), v);
        float[] values = column(0);
        new TensorKernels(this, PanelBlock.of(block)).evaluate(new TiledPolynomial(v.length, 1, v), values);
        return values;
    }

    private static double[] widen(float[] values, int rows, double factor) {
        double[] wide = new double[rows];
        for (int r = 0; r < rows; r++) {
            wide[r] = factor * values[Layout.at(r, 0)];
        }
        return wide;
    }

    private static void requireLength(String name, int length, double[] array) {
        if (array.length != length) {
            throw new IllegalArgumentException(name + " must have " + length + " entries, not " + array.length);
        }
    }
}
