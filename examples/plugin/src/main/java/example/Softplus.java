package example;

import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import java.util.List;

/** A link: a smooth ramp, with noise. */
public final class Softplus implements LinkProvider {
    private static final Option<Double> NOISE = Option.real("noise", "the standard deviation of the noise", 0.1, 0, 10);

    @Override
    public String name() {
        return "softplus";
    }

    @Override
    public String summary() {
        return "y = log(1 + exp(g))";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(NOISE);
    }

    @Override
    public Link create(Options options) {
        double noise = options.get(NOISE);
        return (g, radius, random) -> Math.log1p(Math.exp(g[0])) + noise * random.nextGaussian();
    }
}
