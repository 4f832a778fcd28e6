package io.zonal.runner;

import io.zonal.api.Notice;
import io.zonal.api.core.Core;
import io.zonal.api.spi.RankTest;
import io.zonal.tables.reading.GradientProducts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One fit, of one target or of several. It lists the stages, and each has a class of its own. */
final class Fitter {
    private final Services services;
    private final Core core;
    private final FitOptions options;
    private final FitPlugins plugins;
    private final Proposals proposals;

    Fitter(Services services, FitOptions options, Optional<GradientProducts> gradients, int targets) {
        this.services = services;
        this.core = services.core();
        this.options = options;
        // Several targets may share more directions than the estimator finds for one.
        this.plugins = new FitPlugins(
                services,
                targets > 1 && options.rank().isPresent() ? options.withRank(1) : options,
                gradients.isPresent());
        this.proposals = new Proposals(services, plugins, options, gradients);
    }

    List<Fit> fit(List<FitInput> inputs) {
        Preparation rows = Preparation.of(inputs, services, plugins, options);
        ModelChoice choice = new ModelChoice(proposals, plugins, options, core);
        Found found;
        if (plugins.proposesStarts()) {
            Ensembles ensembles = Ensembles.train(rows, proposals::estimators);
            Proposal starts = proposals.beside(ensembles);
            found = choice.best(ensembles, starts);
        } else {
            found = choice.along(proposals.alone(rows));
        }

        List<Fit> fits = new ArrayList<>();
        for (int target = 0; target < inputs.size(); target++) {
            TargetFit fit = new TargetFit(found, target);
            Optional<Calibrated> calibrated =
                    fit.tested().map(model -> Calibrated.of(model, fit.modelRows(), options, core));
            LoadingStep.Result loadings =
                    new LoadingStep(fit, calibrated.map(Calibrated::predictor), plugins, options, core).run();
            List<DegreeEnergy> spectrum = new SpectrumStep(fit.problem(), plugins, options, core).run();
            Optional<Fit.ModelFindings> model =
                    calibrated.map(each -> new FindingsStep(fit, each, loadings, options, core).run());
            List<RankTest> rankTests = fit.solved().estimate().rankTests();
            List<Notice> doubts = new FitDoubts(fit, plugins, options).notices(loadings);
            fits.add(new Fit(
                    plugins.estimator.toString(),
                    fit,
                    new Fit.Findings(loadings, spectrum, model, rankTests, options.falseDiscoveryRate()),
                    doubts));
        }
        return fits;
    }
}
