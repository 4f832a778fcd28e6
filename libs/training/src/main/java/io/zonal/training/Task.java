package io.zonal.training;

import com.google.common.primitives.Ints;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Examples;
import io.zonal.api.core.SlotRows;
import io.zonal.api.data.RowTags;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.validation.Folds;
import io.zonal.validation.Rule;
import io.zonal.validation.Signal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Some rows with their targets: what an ensemble learns from, and how its members are judged. */
final class Task {
    /** The rows whose outputs are held at once. */
    private static final int CHUNK = 4096;

    final TrainingRows rows;
    final Targets responses;
    final Rule rule;
    final Grid grid;
    final Core core;

    private final float[] offsets;
    private final double[] weights;

    Task(TrainingRows rows, List<Response> targets) {
        this.rows = rows;
        this.grid = rows.grid;
        this.core = rows.core;
        this.responses = new Targets(targets, rows.judged);
        this.offsets = new float[rows.count()];
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = (float) responses.offset(i);
        }
        this.weights = rows.values.tags().get(RowTags.Kind.WEIGHT);
        double[] constant = responses.constant();
        this.rule = new Rule(
                IntStream.range(0, rows.judged.rows())
                        .mapToDouble(i -> responses.loss(i, responses.means(constant, offsets[i])))
                        .toArray(),
                rows.judged);
    }

    double offset(int row) {
        return offsets[row];
    }

    /** Returns the rows for members that each belong to a split. */
    Examples examples(List<Integer> ofMembers) {
        int[] splits = Ints.toArray(ofMembers);
        return examples((row, weight, weights) -> {
            for (int member = 0; member < splits.length; member++) {
                weights[member] = rows.folds.isFitted(row, splits[member]) ? weight : 0;
            }
        });
    }

    /** Gives a row's weight to each member that is fitted to it, and 0 to the others. */
    interface Membership {
        void share(int row, float weight, float[] ofMembers);
    }

    Examples examples(Membership membership) {
        return new Examples() {
            @Override
            public SlotRows cells() {
                return rows.cells;
            }

            @Override
            public void weights(int row, float[] ofMembers) {
                membership.share(row, weights.length > 0 ? (float) weights[row] : 1, ofMembers);
            }

            @Override
            public void labels(int row, int output, float[] ofMembers) {
                Arrays.fill(ofMembers, (float) responses.smoothedLabel(row, output));
            }

            @Override
            public double offset(int row) {
                return offsets[row];
            }

            @Override
            public int bringIntoCache(int[] some) {
                double sum = 0;
                for (Response response : responses.each) {
                    double[] labels = response.target.labels();
                    for (int row : some) {
                        sum += labels[row]
                                + offsets[row]
                                + rows.folds.of(row)
                                + (weights.length > 0 ? weights[row] : 0);
                    }
                }
                return (int) sum;
            }
        };
    }

    /** Loads members into the core, to evaluate them. */
    Ensemble load(List<CandidateModel.Member> members) {
        Matrix slopes = Matrix.zeros(
                grid.columns.size(), members.get(0).network().link().indices());
        return core.ensemble(
                Architectures.fixed(this),
                members.stream()
                        .map(member -> new Ensemble.Start(member.network(), slopes))
                        .toList());
    }

    /** Scores some members of one shape on the rows that they held out. */
    CandidateModel judge(String name, List<CandidateModel.Member> members) {
        double[][] means = heldOutMeans(
                load(members),
                members.stream().map(CandidateModel.Member::split).toList());
        return new CandidateModel(name, members, means, losses(means));
    }

    /** Returns, for each judged row, the means of the average outputs of the members that held it out. */
    double[][] heldOutMeans(Ensemble ensemble, List<Integer> splits) {
        int[][] bySplit = membersBySplit(splits);
        double[][] means = new double[rows.judged.rows()][];
        forEachRow(ensemble, rows.heldOutCells, means.length, (outputs, row, position) -> {
            int[] members = rows.folds.of(row) == Folds.NONE ? new int[0] : bySplit[rows.folds.of(row)];
            means[row] = members.length == 0
                    ? new double[0]
                    : responses.means(average(outputs, members, position), offsets[row]);
        });
        return means;
    }

    static int[][] membersBySplit(List<Integer> splits) {
        return IntStream.rangeClosed(0, Folds.ALL)
                .mapToObj(split -> IntStream.range(0, splits.size())
                        .filter(member -> splits.get(member) == split)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** Takes the outputs of all members at some rows, and a row with its position among those. */
    interface OutputReader {
        void read(float[][] outputs, int row, int position);
    }

    static void forEachRow(Ensemble ensemble, SlotRows cells, int count, OutputReader reader) {
        for (int from = 0; from < count; from += CHUNK) {
            int to = Math.min(count, from + CHUNK);
            float[][] outputs = ensemble.outputs(cells, from, to);
            for (int row = from; row < to; row++) {
                reader.read(outputs, row, row - from);
            }
        }
    }

    /** Returns the average outputs of some members at a row. */
    double[] average(float[][] outputs, int[] members, int position) {
        double[] eta = new double[responses.outputs()];
        for (int member : members) {
            for (int c = 0; c < eta.length; c++) {
                eta[c] += outputs[member][position * eta.length + c] / (double) members.length;
            }
        }
        return eta;
    }

    double[] losses(double[][] means) {
        double[] losses = new double[means.length];
        for (int i = 0; i < losses.length; i++) {
            losses[i] = means[i].length == 0 ? Double.NaN : responses.loss(i, means[i]);
        }
        return losses;
    }

    /** Returns the mean loss, as a share of the constant's. A model that lacks some rows is taken to gain as much on those. */
    double loss(double[] losses) {
        return 1 + rule.difference(losses, rule.constant()).mean();
    }

    /** Returns the candidate that the rule chooses. They are in order of simplicity. */
    CandidateModel choose(List<CandidateModel> candidates) {
        return candidates.get(
                rule.choose(candidates.stream().map(CandidateModel::entry).toList()));
    }

    /** Returns the evidence, in standard errors, that some held-out means predict their rows at all. */
    double evidence(double[][] means) {
        double[] constant = responses.constant();
        int[] held = IntStream.range(0, means.length)
                .filter(i -> means[i].length > 0)
                .toArray();
        double[][] forecasts = new double[constant.length][held.length];
        double[][] outcomes = new double[constant.length][held.length];
        for (int k = 0; k < held.length; k++) {
            int i = held[k];
            // What the offsets alone foretell is no signal.
            double[] known = responses.means(constant, offset(i));
            for (int c = 0; c < constant.length; c++) {
                forecasts[c][k] = means[i][c] - known[c];
                outcomes[c][k] = responses.label(i, c) - known[c];
            }
        }
        return Signal.evidence(forecasts, outcomes, groups(held), rows.folds.areForward());
    }

    /** Returns how many pieces of evidence the held-out rows are. */
    int piecesOfEvidence() {
        return groups(IntStream.range(0, rows.judged.rows())
                        .filter(i -> rows.folds.of(i) != Folds.NONE)
                        .toArray())
                .filtered()
                .count();
    }

    private RowGroups groups(int[] some) {
        return rows.folds.select(some).groups(rows.judged.tags().select(some), some.length);
    }
}
