package io.zonal.core.simd.samples;

import io.zonal.api.Matrix;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.Reducer;
import io.zonal.core.simd.kernel.DoublePanel;
import io.zonal.core.simd.kernel.DoubleRows;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.toolkit.labels.Slices;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One pass over rows that end with their label, and where it keeps its sums: the outer products of all rows or of each
 * slice, then the totals of each slice, then the fourth powers of each column. Rows are centred and get a last entry 1.
 */
final class SliceSums implements Reducer.Terms<DoubleColumns> {
    private static final long serialVersionUID = 1;

    private final Slices slices;
    private final double[] centre;
    private final int grams;
    private final int width;
    private final int gramLength;

    SliceSums(Slices slices, double[] centre, boolean gramPerSlice) {
        this.slices = slices;
        this.centre = centre;
        this.grams = gramPerSlice ? slices.count() : 1;
        this.width = centre.length + 1;
        this.gramLength = DoubleRows.gramLength(width);
    }

    double length() {
        return (double) grams * gramLength + (slices.count() + 1.0) * width;
    }

    @Override
    public void add(double[] sums, DoubleColumns columns, Kernels kernels) {
        Workspace space = Workspace.of(kernels);
        int count = columns.rows();
        double[] squares = new double[count];
        double[] weighted = new double[count];
        DoublePanel panel = columns.centred(centre, space, (column, j) -> {
            for (int r = 0; r < squares.length; r++) {
                squares[r] = column[r] * column[r];
                weighted[r] = squares[r] * columns.weights[r];
            }
            sums[totalsAt(slices.count()) + j] += space.loops().dot(squares, weighted);
        });
        int[] sliceOf = new int[count];
        Arrays.setAll(sliceOf, r -> slices.indexOf(columns.values[centre.length - 1][r]));
        if (grams == slices.count()) {
            addBySlice(panel, sliceOf, columns.weights, space, sums);
        } else {
            panel.addGram(space.loops(), columns.weights, sums);
            for (int r = 0; r < count; r++) {
                panel.addRow(r, columns.weights[r], sums, totalsAt(sliceOf[r]));
            }
        }
    }

    /** Lists the rows slice by slice, by a counting sort. */
    private void addBySlice(DoublePanel panel, int[] sliceOf, double[] weights, Workspace space, double[] sums) {
        DoubleRows rows = space.doubleRows(width);
        int[] ends = new int[grams + 1];
        for (int slice : sliceOf) {
            ends[slice + 1]++;
        }
        for (int slice = 0; slice < grams; slice++) {
            ends[slice + 1] += ends[slice];
        }
        int[] starts = new int[sliceOf.length];
        double[] sorted = new double[sliceOf.length];
        for (int r = 0; r < sliceOf.length; r++) {
            rows.setRow(r, panel);
            int position = ends[sliceOf[r]]++;
            starts[position] = rows.start(r);
            sorted[position] = weights[r];
        }
        for (int slice = 0; slice < grams; slice++) {
            rows.addGram(
                    space.loops(),
                    starts,
                    sorted,
                    slice == 0 ? 0 : ends[slice - 1],
                    ends[slice],
                    sums,
                    slice * gramLength);
        }
    }

    /** Returns the outer products of all rows. */
    Matrix products(double[] sums) {
        return IntStream.range(0, grams)
                .mapToObj(gram -> DoubleRows.gram(sums, gram * gramLength, width))
                .reduce(Matrix::plus)
                .orElseThrow();
    }

    Matrix products(double[] sums, int slice) {
        if (grams < slices.count()) {
            throw new IllegalStateException("the covariances of the slices were not asked for");
        }
        return DoubleRows.gram(sums, slice * gramLength, width);
    }

    /** Returns the sum of a slice's rows, which ends with its weight. */
    double[] totals(double[] sums, int slice) {
        int at = grams == slices.count()
                ? slice * gramLength + (width - 1) * Layout.doubleStride(width)
                : totalsAt(slice);
        return Arrays.copyOfRange(sums, at, at + width);
    }

    double fourthPowers(double[] sums, int column) {
        return sums[totalsAt(slices.count()) + column];
    }

    private int totalsAt(int slice) {
        return grams * gramLength + slice * width;
    }
}
