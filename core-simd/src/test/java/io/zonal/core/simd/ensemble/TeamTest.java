package io.zonal.core.simd.ensemble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Examples;
import io.zonal.api.core.LinkNetwork;
import io.zonal.api.core.Network;
import io.zonal.api.core.SlotRows;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A team's gradients against finite differences of a loss that is worked out in double precision from its members. */
class TeamTest {
    private static final int ROWS = 2 * Ensemble.BATCH;
    private static final int INDICES = 4;
    private static final int UNITS = 5;
    private static final int KNOTS = 4;
    private static final int SLOTS = 2 * (KNOTS + 1) + 3;

    private final RandomGenerator random = new SplittableRandom(1);
    private final int[] rows = IntStream.range(0, ROWS).toArray();
    private final SlotRows cells = cells();

    static Stream<Architecture.Head> heads() {
        return Stream.of(
                new Architecture.Head(Architecture.Scale.IDENTITY, 1, 1),
                new Architecture.Head(Architecture.Scale.LOGIT, 1, 1),
                new Architecture.Head(Architecture.Scale.LOGIT, 3, 1),
                new Architecture.Head(Architecture.Scale.LOG, 1, 1),
                new Architecture.Head(Architecture.Scale.LOG, 1, 1.5),
                new Architecture.Head(Architecture.Scale.LOG, 1, 2));
    }

    private Matrix normal(int rows, int columns) {
        return Matrix.of(rows, columns, (i, j) -> 0.4 * random.nextGaussian());
    }

    /** Two numbers, which may be gaps, and a column of three levels. */
    private SlotRows cells() {
        int[] slots = new int[3 * ROWS];
        float[] shares = new float[slots.length];
        for (int cell = 0; cell < slots.length; cell++) {
            int slot = random.nextInt(cell % 3 < 2 ? KNOTS + 1 : 3);
            slots[cell] = cell % 3 * (KNOTS + 1) + slot;
            shares[cell] = cell % 3 < 2 && slot < KNOTS - 1 ? random.nextFloat() : 0;
        }
        return new SlotRows(3, slots, shares);
    }

    private Architecture architecture(Architecture.Head head) {
        Supplier<Architecture.Column> number =
                () -> new Architecture.Column(normal(1, KNOTS).row(0), normal(KNOTS, 3), new double[] {0.7});
        return new Architecture(
                List.of(
                        number.get(),
                        number.get(),
                        new Architecture.Column(new double[0], Matrix.zeros(0, 0), new double[] {1, 0.5, 0.9})),
                new Architecture.Preconditioner(0.8, normal(2, 3), new double[] {1.5, -0.5}),
                List.of(head),
                new Architecture.Rates(1, 1, 1, 1, 1),
                Architecture.Shrinkage.NONE);
    }

    private Ensemble.Start start(int outputs) {
        LinkNetwork link = new LinkNetwork(
                normal(UNITS, INDICES + 1),
                normal(UNITS, UNITS + 1),
                normal(outputs, UNITS + 1),
                normal(outputs, INDICES));
        return new Ensemble.Start(new Network(normal(SLOTS, INDICES), link), normal(3, INDICES));
    }

    private static float weight(int row, int member) {
        return (row + member) % 3;
    }

    private static float label(int row, int output, int outputs) {
        return outputs > 1 ? (row % outputs == output ? 1 : 0) : row % 5 / 4f;
    }

    private Examples examples(int outputs) {
        return new Examples() {
            @Override
            public int bringIntoCache(int[] rows) {
                return 0;
            }

            @Override
            public SlotRows cells() {
                return cells;
            }

            @Override
            public void weights(int row, float[] ofMembers) {
                IntStream.range(0, ofMembers.length).forEach(member -> ofMembers[member] = weight(row, member));
            }

            @Override
            public void labels(int row, int output, float[] ofMembers) {
                Arrays.fill(ofMembers, label(row, output, outputs));
            }

            @Override
            public double offset(int row) {
                return outputs > 1 ? 0 : row % 2 * 0.25;
            }
        };
    }

    private double[] outputs(Network network, int row) {
        double[] indices = new double[INDICES];
        for (int cell = 3 * row; cell < 3 * row + 3; cell++) {
            double share = cells.shares()[cell];
            Vectors.addScaled(indices, 1 - share, network.points().row(cells.slots()[cell]));
            Vectors.addScaled(indices, share, network.points().row(Math.min(SLOTS - 1, cells.slots()[cell] + 1)));
        }
        return network.link().at(indices);
    }

    /** Minus the log-likelihood, up to a constant. */
    private double loss(Network network, int member, Architecture.Head head) {
        return IntStream.range(0, ROWS)
                .mapToDouble(row -> {
                    double[] all = outputs(network, row);
                    if (all.length > 1) {
                        return weight(row, member)
                                * (Math.log(Arrays.stream(all).map(Math::exp).sum()) - all[row % all.length]);
                    }
                    double eta = all[0] + row % 2 * 0.25;
                    double y = label(row, 0, 1);
                    DoubleUnaryOperator integral = power -> power == 0 ? eta : Math.exp(power * eta) / power;
                    return weight(row, member)
                            * switch (head.scale()) {
                                case IDENTITY -> (eta - y) * (eta - y) / 2;
                                case LOGIT -> Math.log1p(Math.exp(eta)) - y * eta;
                                case LOG ->
                                    integral.applyAsDouble(2 - head.power())
                                            - y * integral.applyAsDouble(1 - head.power());
                            };
                })
                .average()
                .orElseThrow();
    }

    @ParameterizedTest
    @MethodSource("heads")
    void eachKindOfWeightGetsTheGradientOfTheLoss(Architecture.Head head) {
        Architecture architecture = architecture(head);
        List<Ensemble.Start> starts = List.of(start(head.outputs()), start(head.outputs()));
        for (Backend backend : List.of(Backend.best(), Backend.scalar("test"))) {
            Team team = new Team(architecture, ColumnTerms.of(architecture), starts, 0, backend.newLanePrimitives());
            team.parameters().forEach(kind -> kind.start(1, normal(kind.gradients.rows(), kind.gradients.columns())));
            team.addGradients(examples(head.outputs()), rows);
            for (Parameters kind : team.parameters()) {
                Matrix here = kind.values(false).lane(1);
                Matrix gradient = kind.gradients.lane(1);
                Matrix direction = normal(here.rows(), here.columns());
                DoubleUnaryOperator along = step -> {
                    kind.start(1, here.plus(direction.times(step)));
                    return loss(team.members().get(1), 1, head);
                };
                double slope = (along.applyAsDouble(1e-3) - along.applyAsDouble(-1e-3)) / 2e-3;
                kind.start(1, here);

                assertThat(gradient.times(direction.transpose()).trace())
                        .isCloseTo(slope, within(1e-3 + 2e-3 * Math.abs(slope)));
            }
        }
    }

    @Test
    void aMemberLearnsTheSameInAnyLaneAndCompany() {
        Architecture architecture = architecture(heads().findFirst().orElseThrow());
        List<Ensemble.Start> starts =
                Stream.generate(() -> start(1)).limit(Ensemble.MEMBERS).toList();
        List<Ensemble.Step> steps = Collections.nCopies(20, new Ensemble.Step(rows, 0.01, 0.5));
        Ensemble all = TestCore.withThreads(2).ensemble(architecture, starts);
        // Members 0 and 15 have the same weights of the rows.
        Ensemble alone = TestCore.get().ensemble(architecture, starts.subList(15, 16));

        all.train(examples(1), steps);
        alone.train(examples(1), steps);

        Network last = all.members().get(15);
        assertThat(all.members()).hasSize(Ensemble.MEMBERS);
        assertThat(last)
                .isEqualTo(alone.members().get(0))
                .isNotEqualTo(starts.get(15).network());
        assertThat((double) all.outputs(cells, 60, 70)[15][9]).isCloseTo(outputs(last, 69)[0], within(1e-5));
    }
}
