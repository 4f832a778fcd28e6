package io.zonal.core.simd.algebra;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.EigenSearch;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.Factorisation;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.core.simd.lanes.Backend;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.decomposition.SingularValue;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.RawStore;

/** The core's linear algebra. */
public final class Solvers implements LinearAlgebra {
    private final Backend backend;

    /** Uses a backend for the long vectors of Lanczos iteration. */
    public Solvers(Backend backend) {
        this.backend = backend;
    }

    @Override
    public Eigenpairs eigen(Matrix symmetric) {
        MatrixStore<Double> matrix = store(symmetric);
        Eigenvalue<Double> decomposition = Eigenvalue.R064.make(matrix, true);
        if (!decomposition.decompose(matrix)) {
            throw new ArithmeticException("the eigendecomposition failed");
        }
        int n = symmetric.rows();
        double[] values = new double[n];
        decomposition.getEigenvalues(values, Optional.empty());
        MatrixStore<Double> vectors = decomposition.getV();
        List<Integer> order = IntStream.range(0, n)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -values[k]))
                .toList();
        return new Pairs(
                Matrix.of(1, n, (i, k) -> values[order.get(k)]),
                Matrix.of(n, n, (k, j) -> vectors.doubleValue(j, order.get(k).intValue())),
                true);
    }

    @Override
    public EigenSearch search(SymmetricOperator operator, int most, double[] start) {
        return new Lanczos(operator, most, start, this, backend.newPrimitives());
    }

    @Override
    public double[] solve(Matrix matrix, double[] rightSide) {
        return solve(matrix, Matrix.ofRows(rightSide)).row(0);
    }

    @Override
    public Matrix solve(Matrix matrix, Matrix rightSides) {
        double[][] sides = rightSides.toArray();
        requireFinite(sides);
        if (sides.length > 0 && matrix.equals(matrix.transpose())) {
            Optional<CholeskyFactor> factor =
                    CholeskyFactor.of(matrix, backend.newPrimitives()).filter(CholeskyFactor::hasFullRank);
            if (factor.isPresent()) {
                Arrays.setAll(sides, k -> factor.get().solve(sides[k]));
                return Matrix.ofRows(sides);
            }
        }
        SingularValue<Double> svd = svd(matrix);
        MatrixStore<Double> u = svd.getU();
        MatrixStore<Double> v = svd.getV();
        double[] values = svd.getSingularValues().toRawCopy1D();
        return rightSides
                .times(Matrix.of(matrix.rows(), svd.getRank(), (i, k) -> u.doubleValue(i, k) / values[k]))
                .times(Matrix.of(svd.getRank(), matrix.columns(), (k, j) -> v.doubleValue(j, k)));
    }

    @Override
    public Optional<Factorisation> factor(Matrix symmetric) {
        return CholeskyFactor.of(symmetric, backend.newPrimitives()).map(Factorisation.class::cast);
    }

    @Override
    public double[] cosines(Subspace first, Subspace second) {
        return Arrays.stream(svd(first.basis().times(second.basis().transpose()))
                        .getSingularValues()
                        .toRawCopy1D())
                .limit(Math.min(first.rank(), second.rank()))
                .map(cosine -> Math.min(1, cosine))
                .toArray();
    }

    private static SingularValue<Double> svd(Matrix matrix) {
        MatrixStore<Double> store = store(matrix);
        SingularValue<Double> decomposition = SingularValue.R064.make(store);
        if (!decomposition.decompose(store)) {
            throw new ArithmeticException("the singular value decomposition failed");
        }
        return decomposition;
    }

    private static MatrixStore<Double> store(Matrix matrix) {
        double[][] rows = matrix.toArray();
        requireFinite(rows);
        return RawStore.wrap(rows);
    }

    private static void requireFinite(double[][] rows) {
        for (double[] row : rows) {
            if (!Double.isFinite(Vectors.dot(row, new double[row.length]))) {
                throw new ArithmeticException("cannot decompose a matrix with entries that are not finite");
            }
        }
    }
}
