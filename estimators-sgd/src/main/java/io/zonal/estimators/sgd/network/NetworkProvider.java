package io.zonal.estimators.sgd.network;

import io.zonal.api.BadInputException;
import io.zonal.api.data.RawBlock;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import java.util.Optional;
import java.util.stream.Stream;

/** Provides {@code network}. */
public final class NetworkProvider extends CoreEstimatorProvider {
    private static final Option<Mode> MODE = Option.choice("mode", "how it is trained", Mode.SGD);
    private static final Option<Optional<Integer>> WIDTH = Option.integer(
                    "width", "neurons; auto is 64, and 256 for one-step", 64, 2, 4096)
            .orAuto();
    private static final Option<Optional<NeuronActivation>> ACTIVATION = Option.choice(
                    "activation", "auto is relu, and tanh for reuse", NeuronActivation.RELU)
            .orAuto();
    private static final Option<Optional<Double>> STEP = Option.real(
                    "step", "the step on a summed batch, times d; auto is 0.5, and 0.1 for langevin", 0.5, 1e-6, 1e3)
            .orAuto();
    private static final Option<Optional<Integer>> BATCH = Option.integer(
                    "batch",
                    "rows in a batch; auto is 32, 8 for reuse and " + RawBlock.MAX_ROWS + " for langevin",
                    32,
                    1,
                    RawBlock.MAX_ROWS)
            .orAuto();
    private static final Option<Optional<Integer>> EPOCHS = Option.integer(
                    "epochs",
                    "passes over the rows; auto is enough to see 5000 d rows, 3000 batches for langevin, and 1 for reuse",
                    1,
                    1,
                    100_000)
            .orAuto();
    private static final Option<Optional<Integer>> REPEATS = Option.integer(
                    "repeats", "steps on each batch; auto is 1, and 2 for reuse", 1, 1, 100)
            .orAuto();
    private static final Option<Optional<Double>> TEMPERATURE = Option.real(
                    "temperature", "of the Langevin noise, times d; auto is 0.005", 5e-3, 0, 10)
            .orAuto();

    /** Describes the estimator. */
    public NetworkProvider() {
        super(
                "network",
                "the directions that a two-layer neural network learns",
                Traits.of(Trait.READS_IN_ORDER),
                MODE,
                WIDTH,
                ACTIVATION,
                STEP,
                BATCH,
                EPOCHS,
                REPEATS,
                TEMPERATURE);
    }

    @Override
    public Traits traits(Options options) {
        return options.get(MODE) == Mode.SHARED ? traits().upToRank(1) : traits();
    }

    @Override
    public Estimator create(Options options) {
        Mode mode = options.get(MODE);
        if (mode != Mode.LANGEVIN && options.get(TEMPERATURE).isPresent()) {
            throw new BadInputException("the option 'temperature' goes with mode=langevin");
        }
        if (mode == Mode.ONE_STEP
                && Stream.of(options.get(STEP), options.get(BATCH), options.get(EPOCHS), options.get(REPEATS))
                        .anyMatch(Optional::isPresent)) {
            throw new BadInputException("mode=one-step takes no 'step', 'batch', 'epochs' or 'repeats'");
        }
        Training.Settings settings = new Training.Settings(
                mode,
                options.get(WIDTH).orElse(mode.width),
                options.get(ACTIVATION).orElse(mode.activation),
                options.get(STEP).orElse(mode == Mode.LANGEVIN ? 0.1 : 0.5),
                options.get(BATCH).orElse(mode.batch),
                options.get(EPOCHS),
                options.get(REPEATS).orElse(mode == Mode.REUSE ? 2 : 1),
                options.get(TEMPERATURE).orElse(5e-3));
        return problem -> new Training(settings, problem, core()).run();
    }
}
