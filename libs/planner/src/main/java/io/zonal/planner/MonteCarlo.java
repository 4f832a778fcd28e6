package io.zonal.planner;

import io.zonal.api.Vectors;
import io.zonal.api.spi.Link;
import java.util.random.RandomGenerator;

/** Integrates a link by drawing labels. The indices are spread out and reweighted, as high degrees live in the tails. */
final class MonteCarlo {
    static final int BATCHES = 12;

    private MonteCarlo() {}

    static double spread(int rank) {
        return Math.sqrt(1 + 3.0 / rank);
    }

    /** Returns a number of draws that takes about a second. */
    static int budget(Basis basis) {
        return Math.min(3_000_000, Math.max(250_000, 100_000_000 / basis.size()));
    }

    static Integrals of(Link link, Frame frame, LabelBins bins, int draws, RandomGenerator random) {
        Integrals integrals = new Integrals(BATCHES, bins.count(), frame.basis.size());
        double spread = spread(frame.basis.rank());
        double[] polynomials = new double[frame.basis.size()];
        for (int batch = 0; batch < BATCHES; batch++) {
            for (int i = 0; i <= draws / BATCHES; i++) {
                double[] v = frame.draw(spread, random);
                double weight = frame.density(v) * Math.exp(Vectors.dot(v, v) / (2 * spread * spread));
                double[] indices = frame.indices(v);
                double label = LabelBins.checked(link.sample(indices, frame.radius, random), indices);
                frame.polynomials(v, polynomials);
                integrals.addToBin(batch, bins.slices().indexOf(label), weight, polynomials);
                integrals.addLabel(batch, weight, label - bins.centre(), 0, polynomials);
            }
        }
        return integrals.normalised();
    }
}
