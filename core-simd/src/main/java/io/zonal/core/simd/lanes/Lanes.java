package io.zonal.core.simd.lanes;

/** Adds up stored vectors in a fixed order, which {@code reduceLanes} does not have. */
final class Lanes {
    private Lanes() {}

    static float sum(float[] lanes, int count) {
        float sum = 0;
        for (int i = 0; i < count; i += 4) {
            sum += (lanes[i] + lanes[i + 1]) + (lanes[i + 2] + lanes[i + 3]);
        }
        return sum;
    }

    static double sum(double[] lanes, int at, int count) {
        double sum = 0;
        for (int i = 0; i < count; i += 2) {
            sum += lanes[at + i] + lanes[at + i + 1];
        }
        return sum;
    }
}
