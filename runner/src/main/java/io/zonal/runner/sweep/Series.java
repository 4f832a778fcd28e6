package io.zonal.runner.sweep;

import io.zonal.runner.FitOptions;
import io.zonal.runner.Whitening;
import java.io.Serializable;

/**
 * One estimator, with its settings, on one link and input law.
 *
 * @param transform the spec of a transformation, or empty for the default
 * @param knownLink whether the estimator is told the link
 * @param choosesRank whether it has to find the number of directions, too
 */
public record Series(
        String estimator,
        String transform,
        boolean knownLink,
        Whitening whiten,
        boolean choosesRank,
        String link,
        String inputs)
        implements Serializable {
    FitOptions options(int rank) {
        FitOptions options = FitOptions.defaults()
                .withEstimator(estimator)
                .withWhitening(whiten)
                .withModel(false)
                .withSpectrum(0)
                .withChecks(false);
        options = choosesRank ? options.withChosenRank() : options.withRank(rank);
        options = transform.isEmpty() ? options : options.withTransformation(transform);
        return knownLink ? options.withLink(link).withInputs(inputs) : options;
    }
}
