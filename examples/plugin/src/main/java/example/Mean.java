package example;

import io.zonal.api.Subspace;
import io.zonal.api.core.Moments;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import jakarta.inject.Inject;

/** An estimator: the direction of the mean of T z. */
public final class Mean implements EstimatorProvider {
    private Moments moments;

    @Inject
    public void setMoments(Moments moments) {
        this.moments = moments;
    }

    @Override
    public String name() {
        return "mean";
    }

    @Override
    public String summary() {
        return "the direction of the mean of T z";
    }

    @Override
    public Traits traits() {
        return Traits.of(Trait.EQUIVARIANT).upToRank(1);
    }

    @Override
    public Estimator create(Options options) {
        return problem -> Estimate.of(
                Subspace.spanning(moments.first(problem.transformed(1).samples())));
    }
}
