package io.zonal.core.simd.regression;

/** Squared distances from one point to many. */
final class SquaredDistances {
    private SquaredDistances() {}

    /** Takes the many points by coordinate, which makes the inner loop long. */
    static double[] of(double[][] points, double[] from) {
        double[] squares = new double[points[0].length];
        for (int j = 0; j < from.length; j++) {
            double[] coordinate = points[j];
            double here = from[j];
            for (int i = 0; i < squares.length; i++) {
                squares[i] += (coordinate[i] - here) * (coordinate[i] - here);
            }
        }
        return squares;
    }
}
