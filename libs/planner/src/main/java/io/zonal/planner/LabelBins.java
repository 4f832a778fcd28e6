package io.zonal.planner;

import io.zonal.api.BadInputException;
import io.zonal.api.Seeds;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Shell;
import io.zonal.toolkit.labels.Slices;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/**
 * Narrow intervals of a link's label, within which the planner does not tell labels apart.
 *
 * @param slices the intervals
 * @param centre the median label
 * @param scale a typical distance from it
 */
record LabelBins(Slices slices, double centre, double scale) {
    private static final int DRAWS = 30_000;

    /** Labels closer than this, relative to the scale, differ only by rounding. */
    private static final double RESOLUTION = 1e-6;

    /** Cuts at the quantiles of labels whose indices are spread out by a factor, so that the tails get bins too. */
    static LabelBins of(Link link, List<Frame> frames, List<Shell> shells, int count, double spread, long seed) {
        RandomGenerator random = Seeds.generator(seed, "bins");
        double[] usual = draw(link, frames, shells, 1, random);
        double centre = usual[usual.length / 2];
        double[] distances = Arrays.stream(usual)
                .map(y -> Math.abs(y - centre))
                .filter(gap -> gap > 0)
                .sorted()
                .toArray();
        double scale = distances.length == 0 ? 1 : distances[distances.length / 2];
        double grid = RESOLUTION * scale;
        double[] wide = Arrays.stream(draw(link, frames, shells, spread, random))
                .map(y -> centre + grid * Math.rint((y - centre) / grid))
                .toArray();
        return new LabelBins(Slices.of(wide, count), centre, scale);
    }

    private static double[] draw(
            Link link, List<Frame> frames, List<Shell> shells, double spread, RandomGenerator random) {
        DoubleStream.Builder labels = DoubleStream.builder();
        for (int s = 0; s < frames.size(); s++) {
            Frame frame = frames.get(s);
            for (long i = Math.round(DRAWS * shells.get(s).weight()); i > 0; i--) {
                double[] indices = frame.indices(frame.draw(spread, random));
                labels.add(checked(link.sample(indices, frame.radius, random), indices));
            }
        }
        return labels.build().sorted().toArray();
    }

    /** Returns a label whose square is finite, or else refuses the link. */
    static double checked(double label, double[] indices) {
        if (!(Math.abs(label) <= 1e150)) {
            throw new BadInputException(
                    "the link gave the label " + label + " at the indices " + Arrays.toString(indices));
        }
        return label;
    }

    int count() {
        return slices.count();
    }
}
