package io.zonal.simulation.sweep;

import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import io.zonal.tables.Whitening;
import java.util.ArrayList;
import java.util.List;

/** Every combination of some estimators, links and input laws, with the settings that they share. Each is as in an {@link Experiment} or its {@link Series}. */
public record SweepDesign(
        List<String> estimators,
        List<String> links,
        List<String> inputs,
        List<Integer> dimensions,
        List<SampleSize> sizes,
        SampleSize mostSamples,
        long firstSeed,
        int seeds,
        double target,
        String transform,
        boolean knownLink,
        Whitening whiten,
        boolean choosesRank) {
    /** The rows at which a search gives up by default. */
    public static final String USUAL_LIMIT = "4e6";

    /** The runs of a cell by default. */
    public static final int USUAL_SEEDS = 10;

    /** The overlap that counts as recovery by default. */
    public static final double USUAL_OVERLAP = 0.8;

    /** Lists the experiments. An estimator that needs the link is always told it. */
    public List<Experiment> experiments(Catalogue catalogue) {
        List<Experiment> experiments = new ArrayList<>();
        for (String link : links) {
            for (String law : inputs) {
                for (String estimator : estimators) {
                    boolean isTold = knownLink
                            || Spec.parseChain(estimator).stream()
                                    .anyMatch(spec -> catalogue
                                            .estimators()
                                            .named(spec.name())
                                            .traits()
                                            .has(Trait.NEEDS_LINK));
                    experiments.add(new Experiment(
                            new Series(estimator, transform, isTold, whiten, choosesRank, link, law),
                            dimensions,
                            sizes,
                            mostSamples,
                            firstSeed,
                            seeds,
                            target));
                }
            }
        }
        return experiments;
    }
}
