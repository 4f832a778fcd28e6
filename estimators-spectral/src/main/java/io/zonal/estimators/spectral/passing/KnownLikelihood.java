package io.zonal.estimators.spectral.passing;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.toolkit.labels.Channel;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The likelihood of a known link: from its table while the priors are wide, and from the link itself once they are narrow. */
record KnownLikelihood(Channel table, LocalChannel local, Matrix labels, Core core) implements Likelihood {
    /** The table serves until the prior is narrower, along some direction, than so many times its resolution. */
    private static final double COARSE = 3;

    @Override
    public Scores scores(Matrix means, Matrix variance) {
        List<Channel.Score> scores = Parallel.map(core, means.columns(), scorer(means, variance));
        return new Scores(
                Matrix.of(means.rows(), means.columns(), (a, i) -> scores.get(i).gradient()[a]),
                scores.stream()
                        .map(Channel.Score::curvature)
                        .reduce(Matrix::plus)
                        .orElseThrow());
    }

    private IntFunction<Channel.Score> scorer(Matrix means, Matrix variance) {
        Matrix coarse = Symmetric.map(variance, value -> 1 / Math.max(value, table.resolution()), core.algebra());
        Map<Integer, Function<double[], Channel.Score>> ofBin = new ConcurrentHashMap<>();
        IntFunction<Channel.Score> tabulated =
                i -> ofBin.computeIfAbsent(table.slices().indexOf(labels.get(i, 0)), bin -> table.scorer(bin, coarse))
                        .apply(means.column(i));
        if (core.algebra().eigen(variance).values()[table.rank() - 1] > COARSE * table.resolution()) {
            return tabulated;
        }
        BiFunction<Double, double[], Optional<Channel.Score>> sampled = local.under(variance, core.algebra());
        return i -> sampled.apply(labels.get(i, 0), means.column(i)).orElseGet(() -> tabulated.apply(i));
    }
}
