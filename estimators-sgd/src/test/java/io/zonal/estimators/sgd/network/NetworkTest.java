package io.zonal.estimators.sgd.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.Design;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NetworkTest extends EstimatorContract {
    @Override
    protected EstimatorProvider provider() {
        return new NetworkProvider();
    }

    @Override
    protected String spec() {
        return "network:mode=langevin,width=16,epochs=10";
    }

    @Override
    protected Planted easyProblem(long seed) {
        return Planted.draw(Planted.link(1, g -> g[0] * g[0]), 5, 600, seed);
    }

    @Property(tries = 20, seed = "1")
    void theDescentIsTheSlopeOfTheLoss(
            @ForAll NeuronActivation activation, @ForAll TwoLayers.Loss loss, @ForAll boolean shared) {
        int width = 3;
        RandomGenerator random = Seeds.generator(1, "network");
        Design x = TestCore.get().regressions().design(Matrix.of(7, 4, (i, j) -> random.nextGaussian()));
        double[] y = Vectors.gaussian(7, random);
        TwoLayers network = new TwoLayers(
                Matrix.of(shared ? 1 : width, 4, (i, j) -> random.nextGaussian())
                        .toArray(),
                Vectors.gaussian(width, random),
                Vectors.gaussian(width, random),
                activation);
        TwoLayers.Descent descent = network.descent(x, y, loss);
        double[][] ofWeights = new double[network.weights.length][4];
        x.addTransposed(descent.inputs(), ofWeights);
        BiConsumer<double[], double[]> check = (parameters, expected) -> {
            for (int k = 0; k < parameters.length; k++) {
                parameters[k] += 1e-6;
                double above = network.descent(x, y, loss).loss();
                parameters[k] -= 1e-6;
                assertThat(width * (descent.loss() - above) / 1e-6).isCloseTo(expected[k], within(1e-4));
            }
        };
        IntStream.range(0, ofWeights.length).forEach(j -> check.accept(network.weights[j], ofWeights[j]));
        check.accept(network.biases, descent.biases());
        check.accept(network.outputs, descent.outputs());
    }

    @Example
    void divergenceNamesTheStep() {
        assertThatThrownBy(() -> TestCore.create(provider(), "network:step=1000")
                        .estimate(easyProblem(1).problem(TestCore.get())))
                .hasMessageContaining("diverged; lower the option 'step'");
    }
}
