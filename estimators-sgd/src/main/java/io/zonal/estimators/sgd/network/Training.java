package io.zonal.estimators.sgd.network;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Design;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.plugin.Symmetric;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoothers;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run of a network: its training, and the directions that it then shows. */
final class Training {
    private static final int VISITS_PER_PREDICTOR = 5000;
    private static final int INSPECTED_ROWS = 4096;

    /** Langevin dynamics takes this many steps, whatever the rows. */
    private static final int LANGEVIN_STEPS = 3000;

    /** Its fixed second layer, and the pull that gives each neuron a Gaussian prior. */
    private static final double LANGEVIN_OUTPUT = 6;

    private static final double WEIGHT_DECAY = 0.01;

    /** The label's variance is 1, so a run that ends above this has learnt nothing. */
    private static final double USELESS_ERROR = 0.98;

    /** No neuron gains this much deviance from noise. */
    private static final double CLEAR_DEVIANCE = 60;

    private final Settings settings;
    private final Mode mode;
    private final Problem problem;
    private final Core core;
    private final Samples samples;
    private final RandomGenerator random;
    private final TwoLayers network;
    private final int d;

    /** The share of the training that is done. */
    private double progress;

    record Settings(
            Mode mode,
            int width,
            NeuronActivation activation,
            double step,
            int batch,
            Optional<Integer> epochs,
            int repeats,
            double temperature) {}

    Training(Settings settings, Problem problem, Core core) {
        if (settings.width() < problem.rank()) {
            throw new BadInputException("rank " + problem.rank() + " needs a 'width' of at least that");
        }
        this.settings = settings;
        this.mode = settings.mode();
        this.problem = problem;
        this.core = core;
        this.samples = Rows.standardised("'network'", problem, core.moments());
        this.random = Seeds.generator(problem.seed(), "network");
        this.d = samples.dimension();
        int width = settings.width();
        double output = mode == Mode.LANGEVIN ? LANGEVIN_OUTPUT : 1;
        this.network = new TwoLayers(
                Stream.generate(() -> Vectors.unit(Vectors.gaussian(d, random)))
                        .limit(mode == Mode.SHARED ? 1 : width)
                        .toArray(double[][]::new),
                Vectors.scaled(mode == Mode.ONE_STEP ? 0 : 1, Vectors.gaussian(width, random)),
                IntStream.range(0, width)
                        .mapToDouble(j -> j % 2 == 0 ? output : -output)
                        .toArray(),
                settings.activation());
    }

    Estimate run() {
        if (mode == Mode.ONE_STEP) {
            return Symmetric.leading(firstGradient(), problem, core.algebra());
        }
        double visits = switch (mode) {
            case REUSE -> 1;
            case LANGEVIN -> (double) LANGEVIN_STEPS * Math.min(settings.batch(), samples.rows());
            default -> (double) VISITS_PER_PREDICTOR * d;
        };
        int epochs = settings.epochs().orElse((int) Math.ceil(visits / samples.rows()));
        for (int epoch = 0; epoch < epochs; epoch++) {
            problem.announce("epoch " + (epoch + 1) + " of " + epochs);
            forEachBatch(samples, epoch, (x, y) -> {
                for (int k = 0; k < settings.repeats(); k++) {
                    step(x, y);
                }
                progress += (double) y.length / epochs / samples.rows();
            });
        }
        Subsample some = samples.subsample(INSPECTED_ROWS, problem.seed());
        Design x = core.regressions().design(some.inputs());
        double[] y = some.labels().column(0);
        return mode == Mode.REUSE ? neuronDirections(some) : steepestDirections(x, y);
    }

    private void forEachBatch(Samples rows, int epoch, BiConsumer<Design, double[]> action) {
        rows.scan(Seeds.derive(problem.seed(), epoch), (block, kernels) -> {
            Design x = core.regressions()
                    .design(Matrix.of(block.rows(), d, (i, j) -> block.radius(i) * block.direction(i, j)));
            for (int from = 0; from < block.rows(); from += settings.batch()) {
                int to = Math.min(block.rows(), from + settings.batch());
                action.accept(
                        x.range(from, to),
                        IntStream.range(from, to)
                                .mapToDouble(i -> block.label(i, 0))
                                .toArray());
            }
        });
    }

    /** From a network that is 0, for the label less its linear part, each neuron's gradient is about {@code E[Hessian] w}. */
    private Matrix firstGradient() {
        Samples curved = samples.withIndices(core.moments().cross(samples))
                .withLabels(1, (labels, radius, result) -> result[0] = labels[0] - labels[1]);
        double[][] sums = new double[network.width()][d];
        forEachBatch(
                curved,
                0,
                (x, y) -> x.addTransposed(
                        network.descent(x, y, TwoLayers.Loss.CORRELATION).inputs(), sums));
        return Matrix.ofRows(sums).times(1.0 / samples.rows());
    }

    private void step(Design x, double[] y) {
        // The step falls to 0 over the second half.
        double step = settings.step() * Math.min(1, 2 * (1 - progress));
        // With few predictors, a step of 1/d would make the directions that all neurons share oscillate.
        double rate = step / (mode == Mode.LANGEVIN ? settings.batch() : Math.max(d, settings.batch()));
        TwoLayers.Descent descent =
                network.descent(x, y, mode == Mode.REUSE ? TwoLayers.Loss.CORRELATION : TwoLayers.Loss.SQUARED);
        if (!(Math.abs(descent.loss()) < 1e12)) {
            throw new BadInputException("the network diverged; lower the option 'step', or whiten the predictors");
        }
        boolean firstLayer = mode != Mode.LAYER_WISE || progress < 0.8;
        if (mode == Mode.REUSE || mode == Mode.SHARED) {
            turn(x, descent.inputs(), mode == Mode.SHARED ? rate / network.width() : rate);
        } else if (firstLayer) {
            x.addTransposed(Matrix.ofRows(descent.inputs()).times(rate).toArray(), network.weights);
            Vectors.addScaled(network.biases, rate, descent.biases());
        }
        if (mode == Mode.LAYER_WISE ? !firstLayer : mode != Mode.REUSE && mode != Mode.LANGEVIN) {
            Vectors.addScaled(
                    network.outputs,
                    mode == Mode.SHARED || mode == Mode.LAYER_WISE ? 2 * step / (descent.energy() + 1) : rate,
                    descent.outputs());
        }
        if (mode == Mode.LANGEVIN) {
            diffuse(rate * y.length);
        }
    }

    /** Steps along the sphere. */
    private void turn(Design x, double[][] factors, double rate) {
        double[][] steps = new double[factors.length][d];
        x.addTransposed(factors, steps);
        for (int j = 0; j < steps.length; j++) {
            double[] w = network.weights[j];
            Vectors.addScaled(steps[j], -Vectors.dot(steps[j], w), w);
            Vectors.addScaled(w, rate, steps[j]);
            network.weights[j] = Vectors.unit(w);
        }
    }

    private void diffuse(double time) {
        double noise = Math.sqrt(2 * time * settings.temperature() / d);
        Stream.concat(Arrays.stream(network.weights), Stream.of(network.biases))
                .forEach(parameters -> Arrays.setAll(
                        parameters, k -> (1 - time * WEIGHT_DECAY) * parameters[k] + noise * random.nextGaussian()));
    }

    /** Takes the principal axes of the neurons, each weighted by how much its own index tells of the label. */
    private Estimate neuronDirections(Subsample some) {
        Smoothers smoothers = new Refinement(problem.withSamples(some), Responses.Kind.LAW, core).smoothers();
        double[] gains = Arrays.stream(network.weights)
                .mapToDouble(w -> -smoothers.atLevel(Subspace.spanning(w), 0).loss())
                .toArray();
        double best = Arrays.stream(gains).max().orElseThrow();
        if (best * some.rows() < CLEAR_DEVIANCE) {
            problem.warn("no neuron tells clearly of the label; add rows, or raise the option 'repeats'");
        }
        return Symmetric.leading(
                Matrix.of(gains.length, d, (j, k) -> Math.sqrt(Math.max(1e-6, gains[j])) * network.weights[j][k]),
                problem,
                core.algebra());
    }

    /** Reads the directions off the mean outer product of the network's gradients. */
    private Estimate steepestDirections(Design x, double[] y) {
        double error = 2 * network.descent(x, y, TwoLayers.Loss.SQUARED).loss() / Vectors.dot(y, y);
        if (!(error < USELESS_ERROR)) {
            problem.warn("the network did not learn the label; change the option 'step', or raise 'epochs'");
        }
        return Symmetric.leading(network.inputGradients(x).times(1 / Math.sqrt(y.length)), problem, core.algebra())
                .withNote(String.format(
                        Locale.ROOT, "the network leaves %.1f%% of the variance of the training labels", 100 * error));
    }
}
