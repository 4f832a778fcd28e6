package io.zonal.core.simd.regression;

import io.zonal.api.core.Design;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.core.simd.lanes.Primitives;
import java.util.List;

/** The core's {@link Design}: one array for each row. Each call takes loops of its own, as they hold scratch space. */
public record DenseDesign(List<double[]> x, Backend backend) implements Design {
    @Override
    public int rows() {
        return x.size();
    }

    @Override
    public Design range(int from, int to) {
        return new DenseDesign(x.subList(from, to), backend);
    }

    @Override
    public double[][] times(double[][] vectors) {
        Primitives loops = backend.newPrimitives();
        double[][] products = new double[vectors.length][x.size()];
        for (int i = 0; i < x.size(); i++) {
            double[] row = x.get(i);
            for (int k = 0; k < vectors.length; k++) {
                products[k][i] = loops.dot(row, vectors[k]);
            }
        }
        return products;
    }

    @Override
    public void addTransposed(double[][] factors, double[][] sums) {
        Primitives loops = backend.newPrimitives();
        for (int i = 0; i < x.size(); i++) {
            double[] row = x.get(i);
            for (int k = 0; k < sums.length; k++) {
                loops.addScaled(sums[k], factors[k][i], row);
            }
        }
    }
}
