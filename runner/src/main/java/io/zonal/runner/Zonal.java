package io.zonal.runner;

import com.google.inject.Guice;
import com.google.inject.Injector;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Setting;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.data.Table;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import io.zonal.planner.Analysis;
import io.zonal.runner.plugins.Registry;
import io.zonal.runner.plugins.Wiring;
import io.zonal.runner.sweep.LocalWorkers;
import io.zonal.runner.sweep.Runs;
import io.zonal.simulation.sweep.Experiment;
import io.zonal.simulation.sweep.Sweep;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import io.zonal.tables.reading.TypedTable;
import io.zonal.toolkit.chains.Chain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the few directions of {@code x} that {@code y} depends on.
 *
 * <pre>{@code
 * try (Zonal zonal = Zonal.create()) {
 *     double[] loadings = zonal.fit(Table.of(x, y)).directions().row(0);
 * }
 * }</pre>
 *
 * A fault in the data or the options is a {@link BadInputException}. One instance is safe for concurrent fits, and
 * changes none of its arguments. To cancel a fit, interrupt its thread: it then throws a
 * {@link java.util.concurrent.CancellationException}. To follow it, see {@link FitOptions#withProgress}.
 */
public final class Zonal implements AutoCloseable {
    private static final int MOST_PLANNED_DIMENSIONS = 1_000_000;

    private final ExecutorService ownThreads;
    private final Core core;
    private final Registry catalogue;
    private final Services services;
    private final KernelWarmUp warmUp;

    /** Sets up a {@link Zonal}. */
    public static final class Builder {
        private static final int MOST_THREADS = 1024;

        private int threads = Runtime.getRuntime().availableProcessors();
        private final List<Path> plugins = new ArrayList<>();
        private @Nullable Executor executor;
        private boolean warmUp;

        private Builder() {}

        /** Sets the number of threads; by default, one per processor. It does not change any result. */
        public Builder threads(int count) {
            if (count < 1 || count > MOST_THREADS) {
                throw new BadInputException(
                        "the number of threads must be from 1 to " + MOST_THREADS + ", not " + count);
            }
            this.threads = count;
            return this;
        }

        /**
         * Runs the helpers of a fit on an executor, which stays the caller's to shut down. The thread that fits always
         * works too, so the executor may be busy, or be the one that the fit itself runs on.
         */
        public Builder executor(Executor helpers) {
            this.executor = helpers;
            return this;
        }

        /**
         * Sets whether a helper thread, if there is one, gets the kernels compiled while the caller is still reading its
         * table. That takes about half a second of one core, and shortens the first large fit of a JVM. It leaves out the
         * harmonic kernels if the estimator given to {@link Zonal#check} neither has degrees nor chooses the rank.
         */
        public Builder warmUp(boolean wanted) {
            this.warmUp = wanted;
            return this;
        }

        /** Also loads the plugin jars in a folder, or one jar. */
        public Builder plugins(Path folder) {
            plugins.add(folder);
            return this;
        }

        /** Finds and wires the plugins. */
        public Zonal build() {
            return new Zonal(this, Guice::createInjector);
        }
    }

    Zonal(Builder settings, Function<com.google.inject.Module, Injector> injectors) {
        ownThreads = Executors.newFixedThreadPool(Math.max(1, settings.threads - 1), task -> {
            Thread thread = new Thread(task, "zonal-worker");
            thread.setDaemon(true);
            return thread;
        });
        Executor helpers = Objects.requireNonNullElse(settings.executor, ownThreads);
        core = Wiring.core(helpers, settings.threads);
        warmUp = new KernelWarmUp(core);
        try {
            if (settings.warmUp && settings.threads > 1) {
                warmUpOn(helpers);
            }
            catalogue = Wiring.catalogue(core, List.copyOf(settings.plugins), injectors);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        services = new Services(core, catalogue);
        catalogue
                .warning()
                .ifPresent(text -> System.getLogger(Zonal.class.getName()).log(System.Logger.Level.WARNING, text));
    }

    private void warmUpOn(Executor helpers) {
        try {
            helpers.execute(warmUp);
        } catch (RejectedExecutionException full) {
            // The first fit then runs cold.
        }
    }

    /** Returns an instance with the default settings. */
    public static Zonal create() {
        return builder().build();
    }

    /** Starts from the default settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the version of the library. */
    public static String version() {
        return Optional.ofNullable(Zonal.class.getModule().getDescriptor())
                .flatMap(module -> module.rawVersion())
                .or(() -> Optional.ofNullable(Zonal.class.getPackage().getImplementationVersion()))
                .orElse("(unversioned)");
    }

    /** Finds as many directions as the rows support, which may be none, with the estimator {@code auto}. */
    public Fit fit(Table table) {
        return fit(table, FitOptions.defaults());
    }

    /** Finds directions. */
    public Fit fit(Table table, FitOptions options) {
        return new Fitter(services, options, Optional.empty(), 1)
                .fit(List.of(FitInput.of(table, core.storage())))
                .get(0);
    }

    /** Does the same as {@link #fit(Table)} for typed columns, whose coding is learned and goes into the model. */
    public Fit fit(TrainingData data) {
        return fit(data, FitOptions.defaults());
    }

    /** Finds directions in typed columns. */
    public Fit fit(TrainingData data, FitOptions options) {
        int targets = TypedTable.of(data).byTarget().size();
        if (targets > 1) {
            throw new BadInputException("there are " + targets + " targets, so call fitTogether")
                    .mendedBy(Setting.TARGET);
        }
        return fitTogether(data, options).get(0);
    }

    /** Finds one set of directions for all the {@linkplain Roles#withTargets targets}, and returns a fit of each along those. */
    public List<Fit> fitTogether(TrainingData data, FitOptions options) {
        TypedTable table = TypedTable.of(data);
        return new Fitter(services, options, table.gradients(), table.byTarget().size())
                .fit(table.byTarget().stream().map(FitInput::of).toList());
    }

    /**
     * Finds the directions of a function by querying it, with an estimator such as {@code query-gradient}. The result has
     * no model, as that would take more queries.
     *
     * @param table some rows of the function, which show where its inputs lie
     * @param queries the most calls of the function for one estimate; they all come from one thread
     */
    public Fit fit(Table table, ToDoubleFunction<double[]> function, long queries, FitOptions options) {
        return new Fitter(services, options.withModel(false), Optional.empty(), 1)
                .fit(List.of(FitInput.of(table, core.storage()).querying(new FunctionOracle(function, queries))))
                .get(0);
    }

    /** Checks options against the plugins, so that a mistake shows before a large table is read. */
    public void check(FitOptions options) {
        Chain estimator = new FitPlugins(services, options, false).estimator;
        if (!estimator.isHarmonic() && !estimator.has(Trait.CHOOSES_RANK)) {
            warmUp.skipHarmonics();
        }
    }

    /**
     * Draws hidden directions, and describes rows whose labels depend on them.
     *
     * @param link the spec of a link, such as {@code sign-pattern:k=3}
     * @param inputs the spec of an input law, such as {@code gaussian}
     */
    public Simulation simulate(String link, String inputs, int dimension, long rows, long seed) {
        return new Simulation(
                catalogue.links().create(Spec.parse(link)),
                catalogue.inputLaws().create(Spec.parse(inputs)),
                dimension,
                rows,
                seed);
    }

    /**
     * Works out how hard a link is to learn.
     *
     * @param inputs the spec of a spherical input law
     * @param seed used only for a link that has to be sampled
     */
    public Plan plan(String link, String inputs, int dimension, long seed) {
        Link created = catalogue.links().create(Spec.parse(link));
        InputLaw law = catalogue.inputLaws().create(Spec.parse(inputs));
        if (dimension <= created.rank() || dimension > MOST_PLANNED_DIMENSIONS) {
            throw new BadInputException("the dimension must be from " + (created.rank() + 1) + " to "
                    + MOST_PLANNED_DIMENSIONS + ", not " + dimension);
        }
        if (law.shells(dimension).isEmpty()) {
            throw new BadInputException("the planner needs spherical inputs, and '" + inputs + "' are not");
        }
        return new Plan(new Analysis(created, law, dimension, core, seed), dimension, catalogue);
    }

    /** Returns the cosine of the widest angle between the spans of two sets of directions, given as rows; 0 if one is empty. */
    public double overlap(Matrix first, Matrix second) {
        return first.rows() == 0 || second.rows() == 0
                ? 0
                : core.algebra().overlap(Subspace.spanning(first), Subspace.spanning(second));
    }

    /** Returns the cosines of all principal angles between such spans, the largest first. There are as many as the smaller has directions. */
    public double[] cosines(Matrix first, Matrix second) {
        return first.rows() == 0 || second.rows() == 0
                ? new double[0]
                : core.algebra().cosines(Subspace.spanning(first), Subspace.spanning(second));
    }

    /** Races estimators on simulated rows, one run after another, and returns every run. An estimator that refuses or breaks ends only its own. */
    public List<SweepRun> sweep(SweepOptions options) {
        List<Experiment> experiments = options.design().experiments(catalogue);
        experiments.forEach(experiment -> Runs.check(experiment, this));
        return new Sweep(experiments)
                .run(List.of(), new LocalWorkers(this, 1), (outcome, left) -> {}).stream()
                        .flatMap(result -> result.cells().stream())
                        .flatMap(cell -> cell.outcomes().stream())
                        .map(SweepRun::of)
                        .toList();
    }

    /** Returns the plugins that were found. */
    public Catalogue plugins() {
        return catalogue;
    }

    /** Describes the kernels in use, starting with {@code vector} or {@code scalar}. */
    public String backend() {
        return core.backend();
    }

    /** Stops the threads that it started. A fit that is still running finishes on its own thread. */
    @Override
    public void close() {
        warmUp.stop();
        ownThreads.shutdown();
    }
}
