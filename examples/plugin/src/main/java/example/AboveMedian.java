package example;

import io.zonal.api.core.Moments;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.api.spi.Transformed;
import jakarta.inject.Inject;

/** A transformation that no outlier can move. */
public final class AboveMedian implements TransformationProvider {
    private Moments moments;

    @Inject
    public void setMoments(Moments moments) {
        this.moments = moments;
    }

    @Override
    public String name() {
        return "above-median";
    }

    @Override
    public String summary() {
        return "1 above the median of the label, and otherwise -1";
    }

    @Override
    public Transformation create(Options options) {
        return (problem, degree) -> {
            double[] sorted = moments.sortedLabels(problem.samples(), 0, 100_000);
            double median = sorted[sorted.length / 2];
            return Transformed.ofUnknownSign(problem.samples()
                    .withLabels(1, (y, radius, t) -> t[0] = y[0] > median ? 1 : -1));
        };
    }
}
