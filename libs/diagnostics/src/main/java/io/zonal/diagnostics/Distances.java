package io.zonal.diagnostics;

/** Distances between rows, where only short ones matter. */
public final class Distances {

    private Distances() {}

    /** Returns the squared distance, or as much of it as passes a limit. */
    public static double squareWithin(double[] first, double[] second, double limit) {
        double sum = 0;
        for (int k = 0; k < first.length && sum <= limit; k++) {
            sum += (first[k] - second[k]) * (first[k] - second[k]);
        }
        return sum;
    }
}
