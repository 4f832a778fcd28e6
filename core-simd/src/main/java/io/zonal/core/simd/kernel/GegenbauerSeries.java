package io.zonal.core.simd.kernel;

import io.zonal.core.simd.lanes.Primitives;
import io.zonal.toolkit.polynomials.Gegenbauer;
import io.zonal.toolkit.polynomials.Polynomial;
import java.io.Serializable;

/** A polynomial, held as a sum of monic Gegenbauer polynomials: unlike powers of t, they do not cancel in floats. */
public final class GegenbauerSeries implements Serializable {
    private static final long serialVersionUID = 1;

    private final float[] coefficients;
    private final float[] recurrence;

    /** Expands a polynomial in the polynomials of a sphere. */
    public GegenbauerSeries(Gegenbauer sphere, Polynomial polynomial) {
        double[] expansion = sphere.expand(polynomial);
        coefficients = new float[expansion.length];
        recurrence = new float[expansion.length];
        for (int k = 0; k < expansion.length; k++) {
            coefficients[k] = (float) expansion[k];
            recurrence[k] = (float) -sphere.recurrence(k + 1);
        }
    }

    /** Evaluates at the first {@code length} entries of {@code t}. */
    void evaluate(Primitives loops, float[] t, float[] out, int length) {
        loops.series(t, coefficients, recurrence, out, length);
    }

    /** Returns the factors of the rows, each times this polynomial at {@code z . v}. */
    public Factors times(Factors factors, double[] v) {
        TiledPolynomial cosine = new TiledPolynomial(v.length, 1, v);
        return (block, space) -> {
            float[] values = space.column(2);
            new TensorKernels(space, block).evaluate(cosine, values);
            evaluate(space.loops(), values, values, block.padded());
            space.loops().multiply(factors.of(block, space), values, 0, values, block.padded());
            return values;
        };
    }
}
