package io.zonal.model.penalised;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;
import io.zonal.model.Surface;
import io.zonal.testkit.TestCore;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class KernelBasisTest {
    @Test
    void theSlopesAreThoseOfTheSavedSurfaceByFiniteDifferences() {
        RandomGenerator random = new SplittableRandom(1);
        int rows = 600;
        double[][] indices = {Vectors.gaussian(rows, random), Vectors.gaussian(rows, random)};
        KernelBasis basis =
                new KernelBasis(Matrix.of(7, 2, (c, a) -> random.nextGaussian()), Matrix.ofRows(new double[] {2, 5}));
        double[] coefficients = Vectors.gaussian(10, random);
        Surface surface = new Surface(basis.centres(), basis.radii(), Matrix.ofRows(coefficients));
        RowSet at = new RowSet(indices, new double[rows], RowTags.none());
        double step = 1e-6;

        assertThat(TestCore.get().regressions().combination(basis.at(indices), coefficients, rows))
                .containsExactly(at.evaluate(1, surface::at)[0], within(1e-12));
        double[][] expected = at.evaluate(2, u -> new double[] {
            (surface.at(new double[] {u[0] + step, u[1]})[0] - surface.at(u)[0]) / step,
            (surface.at(new double[] {u[0], u[1] + step})[0] - surface.at(u)[0]) / step
        });
        assertThat(Doubles.concat(basis.slopes(indices, coefficients)))
                .containsExactly(Doubles.concat(expected), within(1e-4));
    }
}
