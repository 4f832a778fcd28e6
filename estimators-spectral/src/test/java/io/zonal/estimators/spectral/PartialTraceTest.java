package io.zonal.estimators.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Problem;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import io.zonal.toolkit.polynomials.Counting;
import io.zonal.toolkit.polynomials.Hermite;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PartialTraceTest extends EstimatorContract {
    private static final int D = 4;

    @Override
    protected EstimatorProvider provider() {
        return new PartialTraceProvider();
    }

    @Override
    protected String spec() {
        return "partial-trace:degree=3";
    }

    @Override
    protected Planted easyProblem(long seed) {
        return Planted.draw(Planted.link(1, g -> Math.tanh(g[0] * (g[0] * g[0] - 3))), 6, 5000, seed);
    }

    /** An entry of the Hermite tensor is a product over coordinates, by how often each occurs among its indices. */
    private static double entry(double[] x, int[] counts) {
        return IntStream.range(0, D)
                .mapToDouble(j -> Hermite.value(counts[j], x[j]) * Math.sqrt(Counting.factorial(counts[j])))
                .reduce(1, (a, b) -> a * b);
    }

    private static double traced(double[] x, int[] counts, int pairs) {
        if (pairs == 0) {
            return entry(x, counts);
        }
        double sum = 0;
        for (int j = 0; j < D; j++) {
            counts[j] += 2;
            sum += traced(x, counts, pairs - 1);
            counts[j] -= 2;
        }
        return sum;
    }

    private static double meanTrace(Planted rows, int k, int... free) {
        int[] counts = new int[D];
        Arrays.stream(free).forEach(j -> counts[j]++);
        double[][] x = rows.x();
        double[] y = rows.y();
        return IntStream.range(0, y.length)
                .mapToDouble(i -> y[i] * traced(x[i], counts, (k - free.length) / 2))
                .average()
                .orElseThrow();
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void equalsTheDenseContraction(@ForAll @IntRange(min = 1, max = 7) int k) {
        Planted rows = Planted.draw(Planted.link(1, g -> Math.sin(2 * g[0] + 1)), D, 400, k);
        double[] expected = k % 2 == 1
                ? IntStream.range(0, D).mapToDouble(i -> meanTrace(rows, k, i)).toArray()
                : TestCore.get()
                        .algebra()
                        .eigen(Matrix.of(D, D, (i, j) -> meanTrace(rows, k, i, j)))
                        .vectors()
                        .row(0);
        Problem problem = rows.problem(TestCore.get());
        Estimate estimate = TestCore.create(provider(), "partial-trace:phases=1,degree=" + k)
                .estimate(problem.withRank(k % 2 == 1 ? 1 : D));
        // The sign of T is not known, so the largest eigenvalue need not come first.
        double[] values = estimate.eigenvalues();
        int largest = IntStream.range(0, values.length).reduce(0, (a, b) -> values[b] > values[a] ? b : a);
        assertThat(Math.abs(Vectors.dot(estimate.subspace().direction(largest), Vectors.unit(expected))))
                .isCloseTo(1, within(1e-8));
    }
}
