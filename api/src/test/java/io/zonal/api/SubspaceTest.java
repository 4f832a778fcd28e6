package io.zonal.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SubspaceTest {
    @Property(tries = 40, seed = "1")
    void aSubspaceAndItsComplementMakeAnOrthonormalBasis(
            @ForAll @IntRange(min = 1, max = 4) int rank,
            @ForAll @IntRange(min = 5, max = 12) int d,
            @ForAll long seed) {
        Subspace subspace = Subspace.random(rank, d, new SplittableRandom(seed));
        Matrix rest = subspace.complement().basis();
        Matrix all = Matrix.of(d, d, (i, j) -> i < rank ? subspace.basis().get(i, j) : rest.get(i - rank, j));
        for (int i = 0; i < d; i++) {
            assertThat(all.times(all.row(i))).containsExactly(Matrix.identity(d).row(i), within(1e-12));
        }
    }

    @Test
    void refusesDependentDirections() {
        assertThatThrownBy(() -> Subspace.spanning(new double[][] {{1, 2}, {2, 4}}))
                .hasMessageContaining("direction 2");
        assertThatThrownBy(() -> Subspace.spanning(new double[] {Double.NaN, 1}))
                .hasMessageContaining("direction 1");
    }
}
