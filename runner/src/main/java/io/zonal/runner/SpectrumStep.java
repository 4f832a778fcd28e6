package io.zonal.runner;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Problem;
import io.zonal.diagnostics.DataSpectrum;
import io.zonal.toolkit.scatter.Ellipticity;
import java.util.List;

/** Estimates the harmonic spectrum of the rows, and warns where their shape misleads it or a named estimator. */
record SpectrumStep(Problem problem, FitPlugins plugins, FitOptions options, Core core) {
    /** Unless it was asked for, it is left out where the predictors are so far from spherical that it would mean little. */
    List<DegreeEnergy> run() {
        checkShape();
        int degree = plugins.spectrumDegree();
        return degree == 0 || (options.spectrum().isEmpty() && Ellipticity.isFar(problem, core))
                ? List.of()
                : new DataSpectrum(problem, core)
                        .upTo(degree).stream().map(DegreeEnergy::new).toList();
    }

    private void checkShape() {
        if (!plugins.proposesStarts()
                && options.wantsChecks()
                && (options.wantsModel()
                        || options.spectrum().orElse(0) > 0
                        || problem.samples().rows() <= RowStep.ALWAYS_INSPECTED)
                && Ellipticity.isFar(problem, core)) {
            problem.warn(
                    "the predictors are far from elliptical, which biases the harmonic and classical estimators unless they are refined, and blurs the spectrum");
        }
    }
}
