package io.zonal.core.simd.ensemble;

import io.zonal.api.core.Architecture;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Examples;
import io.zonal.api.core.Network;
import io.zonal.api.core.SlotRows;
import io.zonal.core.simd.lanes.LaneMatrix;
import io.zonal.core.simd.lanes.LanePrimitives;
import io.zonal.core.simd.samples.OrderedPass;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** As many members as a vector has lanes. */
final class Team {
    private final LanePrimitives loops;
    private final int size;
    private final PointsLayer table;
    private final LinkLayers link;
    private final LossGradients loss;
    private final List<Parameters> parameters;
    private int steps;

    /** It is kept, or the compiler would drop the reads. */
    private final int[] fetched = new int[1];

    Team(
            Architecture architecture,
            List<ColumnTerms> columns,
            List<Ensemble.Start> starts,
            int firstMember,
            LanePrimitives loops) {
        this.loops = loops;
        this.size = starts.size();
        this.table = new PointsLayer(architecture, columns, starts, loops);
        this.link = new LinkLayers(
                architecture,
                starts.stream().map(start -> start.network().link()).toList(),
                loops);
        this.loss = new LossGradients(architecture.heads(), firstMember, size, loops);
        this.parameters = Stream.concat(table.parameters().stream(), link.parameters().stream())
                .toList();
    }

    List<Parameters> parameters() {
        return parameters;
    }

    void train(Examples examples, List<Ensemble.Step> some) {
        for (Ensemble.Step step : some) {
            OrderedPass.stopIfInterrupted();
            addGradients(examples, step.rows());
            steps++;
            for (Parameters kind : parameters) {
                kind.descend(step, steps);
            }
        }
    }

    /** Adds those of the mean loss of a minibatch. */
    void addGradients(Examples examples, int[] rows) {
        SlotRows cells = examples.cells();
        table.forward(false);
        fetched[0] = examples.bringIntoCache(rows) + cells.bringIntoCache(rows);
        for (int from = 0; from < rows.length; from += Ensemble.BATCH) {
            for (int i = 0; i < Ensemble.BATCH; i++) {
                loops.gather(table.points, cells, rows[from + i], link.indices, i);
            }
            link.forward(false);
            loss.replace(link.outputs, examples, rows, from);
            link.backward();
            for (int i = 0; i < Ensemble.BATCH; i++) {
                loops.scatter(table.gradients, cells, rows[from + i], link.indexGradients, i);
            }
        }
        table.backward();
    }

    List<Network> members() {
        table.forward(true);
        return IntStream.range(0, size)
                .mapToObj(lane -> new Network(table.points(lane), link.link(lane)))
                .toList();
    }

    float[][] outputs(SlotRows cells, int from, int to) {
        float[][] outputs = new float[size][(to - from) * link.outputs.rows()];
        table.forward(true);
        for (int first = from; first < to; first += Ensemble.BATCH) {
            int count = Math.min(Ensemble.BATCH, to - first);
            for (int i = 0; i < count; i++) {
                loops.gather(table.points, cells, first + i, link.indices, i);
            }
            link.forward(true);
            for (int lane = 0; lane < size; lane++) {
                copy(lane, count, outputs[lane], first - from);
            }
        }
        return outputs;
    }

    private void copy(int lane, int count, float[] into, int firstRow) {
        LaneMatrix batch = link.outputs;
        for (int i = 0, at = firstRow * batch.rows(); i < count; i++) {
            for (int c = 0; c < batch.rows(); c++) {
                into[at++] = batch.values()[batch.index(c, i) + lane];
            }
        }
    }
}
