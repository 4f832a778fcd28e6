package io.zonal.cli.sweep;

import static io.zonal.simulation.sweep.SweepDesign.USUAL_LIMIT;
import static io.zonal.simulation.sweep.SweepDesign.USUAL_OVERLAP;
import static io.zonal.simulation.sweep.SweepDesign.USUAL_SEEDS;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Catalogue;
import io.zonal.cli.output.TextTable;
import io.zonal.simulation.sweep.Experiment;
import io.zonal.simulation.sweep.SampleSize;
import io.zonal.simulation.sweep.SweepDesign;
import io.zonal.tables.Whitening;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings of a sweep, from flags or from the keys of a file. Each may be absent. */
public final class SweepSettings {
    @Option(
            names = "--estimator",
            paramLabel = "SPEC",
            description = "An estimator or chain to race; repeat it for more.")
    @Nullable
    List<String> estimators;

    @Option(names = "--link", paramLabel = "SPEC", description = "A link; repeat it for more.")
    @Nullable
    List<String> links;

    @Option(
            names = "--inputs",
            paramLabel = "SPEC",
            description = "An input law; repeat it for more. Default: gaussian.")
    @Nullable
    List<String> inputs;

    @Option(
            names = {"--dims", "--dim"},
            split = ",",
            paramLabel = "D",
            description = "The numbers of predictors.")
    @Nullable
    List<Integer> dims;

    @Option(
            names = "--samples",
            split = ",",
            paramLabel = "M",
            description =
                    "The numbers of rows, such as 4000, 10d or 2d^1.5. Default: search for where half the runs recover.")
    @Nullable
    List<String> samples;

    @Option(
            names = "--max-samples",
            paramLabel = "M",
            description = "Where that search gives up. Default: " + USUAL_LIMIT + ".")
    @Nullable
    String maxSamples;

    @Option(
            names = "--seeds",
            paramLabel = "N",
            description = "The runs of each cell, from --seed on. Default: " + USUAL_SEEDS + ".")
    @Nullable
    Integer seeds;

    @Option(
            names = "--overlap",
            paramLabel = "X",
            description = "The overlap that counts as recovery. Default: " + USUAL_OVERLAP + ".")
    @Nullable
    Double overlap;

    @Option(names = "--known-link", description = "Tell the estimators the link. One that needs it is always told.")
    @Nullable
    Boolean knownLink;

    @Option(names = "--choose-rank", description = "Let them find the rank, too. Default: they are given the link's.")
    @Nullable
    Boolean chooseRank;

    @Option(names = "--transform", paramLabel = "SPEC", description = "As for 'zonal fit'.")
    @Nullable
    String transform;

    @Option(names = "--whiten", paramLabel = "auto|on|off", description = "As for 'zonal fit'.")
    @Nullable
    Whitening whiten;

    /** In a file: the heading of the page. */
    @Nullable
    String title;

    /** In a file: what changes under --quick. */
    @Nullable
    SweepSettings quick;

    /** In a file: parts that each take the other keys as defaults. */
    @Nullable
    List<SweepSettings> grids;

    /** Lists the experiments of some layers of settings, of which the first that has a value gives it. */
    static List<Experiment> experiments(List<SweepSettings> layers, long seed, Catalogue catalogue) {
        UnaryOperator<List<String>> tidied =
                specs -> specs.stream().map(SweepSettings::tidy).toList();
        List<Integer> dimensions = required(layers, grid -> grid.dims, "--dims");
        List<String> links = required(layers, grid -> grid.links, "--link");
        return new SweepDesign(
                        tidied.apply(required(layers, grid -> grid.estimators, "--estimator")),
                        tidied.apply(links),
                        tidied.apply(
                                listed(layers, grid -> grid.inputs, "--inputs").orElse(List.of("gaussian"))),
                        dimensions,
                        listed(layers, grid -> grid.samples, "--samples").orElse(List.of()).stream()
                                .map(SampleSize::parse)
                                .toList(),
                        SampleSize.parse(first(layers, grid -> grid.maxSamples).orElse(USUAL_LIMIT)),
                        seed,
                        first(layers, grid -> grid.seeds).orElse(USUAL_SEEDS),
                        first(layers, grid -> grid.overlap).orElse(USUAL_OVERLAP),
                        tidy(first(layers, grid -> grid.transform).orElse("")),
                        first(layers, grid -> grid.knownLink).orElse(false),
                        first(layers, grid -> grid.whiten).orElse(Whitening.AUTO),
                        first(layers, grid -> grid.chooseRank).orElse(false))
                .experiments(catalogue);
    }

    /** A run is one line of the journal. */
    private static String tidy(String spec) {
        return TextTable.printable(spec).strip();
    }

    private static <T> Optional<T> first(List<SweepSettings> layers, Function<SweepSettings, @Nullable T> key) {
        return layers.stream()
                .flatMap(layer -> Stream.ofNullable(key.apply(layer)))
                .findFirst();
    }

    private static <T> Optional<List<T>> listed(
            List<SweepSettings> layers, Function<SweepSettings, @Nullable List<T>> key, String flag) {
        Optional<List<T>> values = first(layers, key);
        if (values.filter(List::isEmpty).isPresent()) {
            throw new BadInputException("the list for " + flag + " is empty");
        }
        return values;
    }

    private static <T> List<T> required(
            List<SweepSettings> layers, Function<SweepSettings, @Nullable List<T>> key, String flag) {
        return listed(layers, key, flag)
                .orElseThrow(() -> new BadInputException("a sweep needs " + flag + ", as a flag or in its file"));
    }
}
