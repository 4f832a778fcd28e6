package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.core.Activation;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.LinkNetwork;
import io.zonal.api.core.Network;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.Folds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits links along directions that are given. The indices of the results are those very directions. */
final class Along {
    /** A straight link has few weights and one optimum, so it takes few large steps. */
    private static final int STRAIGHT_STEPS = 300;

    private static final double STRAIGHT_RATE = 0.3;

    /** The share of an ensemble's steps that a learned link takes. */
    private static final double WORK = 0.8;

    private final Task task;
    private final Directions directions;
    private final String name;
    private final List<Integer> splits;

    /** For each member, the points of its directions with mean 0, and where most rows lie along those. */
    private final List<Matrix> points;

    private final List<Bulk> bulks;

    Along(Task task, Directions directions) {
        int rank = directions.all().rows();
        LinkNetwork none = LinkNetwork.affine(Matrix.zeros(1, rank), 0);
        this.task = task;
        this.directions = directions;
        this.name = "link along " + directions.name();
        this.splits = Stream.concat(
                        IntStream.range(0, directions.byFold().size()).boxed(), Stream.of(Folds.ALL))
                .toList();
        this.points = Stream.concat(directions.byFold().stream(), Stream.of(directions.all()))
                .map(loadings -> task.grid
                        .centred(new Network(directions.points(loadings, task.grid), none))
                        .points())
                .toList();
        this.bulks = points.stream().map(own -> Bulk.of(own, task)).toList();
    }

    boolean hasHeavyTails() {
        return bulks.get(bulks.size() - 1).hasHeavyTails();
    }

    /** Returns the models whose columns are straight, the simplest first. */
    List<CandidateModel> all() {
        List<Supplier<CandidateModel>> links = hasHeavyTails()
                ? List.of(this::straight, this::bounded, () -> learned(false))
                : List.of(this::straight, () -> learned(false));
        return Parallel.map(task.core, links.size(), k -> links.get(k).get());
    }

    /** The usual link goes on straight, so far rows would decide its fit. This one levels off in every direction. */
    private CandidateModel bounded() {
        LinkNetwork free = Starts.linkOfGiven(task, directions.all().rows(), Seeds.generator(task.rows.seed, "link"));
        return fit(
                new LinkNetwork(free.first(), free.second(), free.last(), free.skip(), Activation.SIGMOID),
                Architectures.alongWithoutSkip(task),
                false,
                Learners.schedule(task, 1, WORK));
    }

    /** Returns the model whose link is straight. */
    private CandidateModel straight() {
        LinkNetwork link = LinkNetwork.affine(
                Matrix.zeros(task.responses.outputs(), directions.all().rows()), task.responses.constant());
        return fit(
                link,
                Architectures.along(task, false),
                false,
                new Schedule(task.rows.count(), STRAIGHT_STEPS, 2 * Ensemble.BATCH, STRAIGHT_RATE, task.rows.seed));
    }

    /** Returns the model whose link is learned, and whose columns may bend. */
    CandidateModel learned(boolean isCurved) {
        LinkNetwork link = Starts.linkOfGiven(task, directions.all().rows(), Seeds.generator(task.rows.seed, "link"));
        return fit(link, Architectures.along(task, isCurved), isCurved, Learners.schedule(task, 1, WORK));
    }

    private CandidateModel fit(LinkNetwork link, Architecture architecture, boolean isCurved, Schedule schedule) {
        // Far rows are what a straight link learns most from.
        List<Bulk> frames = link.units() > 0
                ? bulks
                : points.stream().map(own -> Bulk.whole(own, task)).toList();
        List<Ensemble.Start> starts = IntStream.range(0, splits.size())
                .mapToObj(k -> Starts.of(
                        task,
                        new Network(
                                points.get(k)
                                        .times(frames.get(k)
                                                .whitening()
                                                .toWhite()
                                                .transpose()),
                                frames.get(k).centred(link))))
                .toList();
        CandidateModel trained;
        if (link.units() > 0 && splits.size() > 1) {
            trained = Trainer.stoppingEarly(name, task, architecture, starts, splits, schedule);
        } else {
            Ensemble ensemble = Trainer.toTheEnd(task, architecture, starts, task.examples(splits), schedule);
            trained = task.judge(name, Trainer.members(ensemble, splits));
        }
        List<CandidateModel.Member> members = new ArrayList<>();
        for (int k = 0; k < splits.size(); k++) {
            PrincipalIndices.Whitening whitening = frames.get(k).whitening();
            Network back = PrincipalIndices.mixed(
                    trained.members().get(k).network(), whitening.fromWhite(), whitening.toWhite());
            // Straight points did not move, and are known to more digits than the ensemble keeps.
            members.add(new CandidateModel.Member(
                    splits.get(k), isCurved ? back : new Network(points.get(k), back.link())));
        }
        return new CandidateModel(trained.name(), members, trained.means(), trained.losses());
    }
}
