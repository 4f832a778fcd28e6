package io.zonal.training;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.core.LinkNetwork;
import io.zonal.api.core.Network;
import io.zonal.api.spi.Trial;
import io.zonal.model.Family;
import io.zonal.model.IndexModel;
import io.zonal.model.Scores;
import io.zonal.toolkit.Parallel;
import io.zonal.validation.FoldModel;
import io.zonal.validation.Folds;
import io.zonal.validation.HeldOutRows;
import io.zonal.validation.RowSet;
import io.zonal.validation.Rule;
import io.zonal.validation.Signal;
import io.zonal.validation.TestedModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits models of one form, from simple to rich, on one set of folds, and lets one {@link Rule} choose among them. An instance serves
 * one thread.
 */
public final class ModelSearch {
    /** The ranks to which an ensemble is condensed. Beyond these, only the highest is tried. */
    private static final List<Integer> RANKS = List.of(1, 2, 3, 4, 6);

    /** Curves mix the principal components, so the slopes beside them are whitened only down to this variance. */
    private static final double CURVED_RIDGE = 0.1;

    /** Near copies get huge loadings that cancel, which is as hard to read as so many more indices. */
    private static final double NEAR_COPIES = 3;

    private final Task task;
    private final Curves curves;
    private final OptionalInt rank;
    private final Learners.Ridge linear;
    private final Candidate additive;
    private final boolean canJudge;
    private final Supplier<Ensembles> ensembles = Suppliers.memoize(this::train);
    private final Map<Directions, List<Candidate>> along = new HashMap<>();

    /** The ensembles with a link, the straight one first, and the blends of those and of all before them. */
    private record Ensembles(List<Candidate> each, List<Blend> blends) {
        Blend best() {
            return blends.get(blends.size() - 1);
        }
    }

    /**
     * What the user asked for.
     *
     * @param family otherwise held-out rows choose it
     * @param rank likewise
     */
    public record Request(Optional<Family> family, Curves curves, OptionalInt rank, long seed) {}

    /** Settles the family of each target, and fits the models without a link. The rows are in random order. */
    public ModelSearch(
            RowSet values, List<Target> targets, Folds folds, List<Variable> variables, Request request, Core core) {
        TrainingRows rows = new TrainingRows(values, folds, variables, request.seed(), core);
        this.curves = request.curves();
        this.rank = request.rank();
        this.canJudge = targets.stream().allMatch(target -> folds.canJudge(target.labels()));
        List<FamilyChoice.Entry> alone = targets.stream()
                .map(target -> {
                    List<Family> families = request.family()
                            .map(family -> List.of(target.checked(family, values.tags())))
                            .orElseGet(() -> target.families(values.tags()));
                    return FamilyChoice.of(rows, target, canJudge ? families : families.subList(0, 1));
                })
                .toList();
        FamilyChoice.Entry together = alone.size() == 1
                ? alone.get(0)
                : FamilyChoice.entry(new Task(
                        rows,
                        alone.stream()
                                .map(entry -> entry.task().responses.each.get(0))
                                .toList()));
        this.task = together.task();
        this.linear = together.linear();
        this.additive = together.additive();
    }

    private Ensembles train() {
        double loss = Math.min(task.loss(linear.candidate().losses()), task.loss(additive.losses()));
        List<Candidate> each = Parallel.map(
                task.core,
                curves == Curves.OFF ? 1 : 2,
                k -> k == 0
                        ? Learners.straight(task, linear.whitening(task), rank.orElse(0), loss)
                        : Learners.curved(task, task.rows.components().whitening(CURVED_RIDGE), rank.orElse(0), loss));
        List<Blend> blends = new ArrayList<>();
        if (curves != Curves.ON) {
            blends.add(Blend.of(List.of(linear.candidate(), each.get(0)), task));
        }
        if (curves != Curves.OFF) {
            blends.add(Blend.of(List.of(linear.candidate(), each.get(0), additive, each.get(1)), task));
        }
        return new Ensembles(each, blends);
    }

    /** Returns the evidence, in standard errors, that gradient descent predicts the held-out rows. */
    public double evidence() {
        return canJudge ? ensembles.get().best().evidence(task) : 0;
    }

    /** Returns whether gradient descent does about as well here as in a search of the same rows that also has near copies of some columns. */
    public boolean isAboutAsGoodAs(ModelSearch other) {
        return !canJudge
                || !task.rule.beats(
                        new Rule.Entry(other.ensembles.get().best().losses(), NEAR_COPIES),
                        new Rule.Entry(ensembles.get().best().losses(), 0));
    }

    /** Returns whether a link along some directions predicts clearly better than gradient descent did. */
    public boolean standsOut(Directions directions) {
        double[] found = ensembles.get().best().losses();
        return !directions.byFold().isEmpty()
                && linksAlong(directions).stream().anyMatch(model -> task.rule.beats(model.losses(), found));
    }

    private List<Candidate> linksAlong(Directions directions) {
        return along.computeIfAbsent(directions, any -> {
            Along links = new Along(task, directions);
            return Parallel.map(task.core, 2, k -> k == 0 ? links.straight() : links.learned(false));
        });
    }

    /** Returns the model without a predictor. */
    public Choice constant() {
        Network network = new Network(
                Matrix.zeros(task.grid.slots(), 0),
                LinkNetwork.affine(Matrix.zeros(task.responses.outputs(), 0), task.responses.constant()));
        Candidate model = new Candidate(
                "no direction",
                Learners.EACH_SPLIT.stream()
                        .map(split -> new Candidate.Member(split, network))
                        .toList(),
                new double[0][],
                task.rule.constant());
        return choice(model, false, true, List.of(model));
    }

    /** Returns the constant, the linear or the additive model. */
    Choice withoutLink() {
        int chosen = canJudge
                ? task.rule.chooseAmongEquals(
                        List.of(task.rule.constant(), linear.candidate().losses(), additive.losses()))
                : 0;
        return chosen == 0 ? constant() : choice(chosen == 1 ? linear.candidate() : additive, false, true, List.of());
    }

    /** Returns a model whose indices are some directions, with curves as far as those were asked for. */
    public Choice along(Directions directions) {
        Directions usable = canJudge
                ? directions
                : new Directions(directions.name(), directions.coding(), directions.all(), List.of());
        List<Candidate> models = new ArrayList<>(curves == Curves.ON ? List.of() : linksAlong(usable));
        if (curves != Curves.OFF) {
            models.add(new Along(task, usable).learned(true));
        }
        Candidate chosen = usable.byFold().isEmpty()
                ? models.get(curves == Curves.ON || task.rows.count() < Folds.FEWEST_ROWS ? 0 : 1)
                : task.choose(models);
        return choice(chosen, true, false, List.of(chosen));
    }

    /** Returns the simplest model that is about as good as the best, among its own and any along directions that were proposed. */
    public Choice best(Optional<Directions> proposed, int highestRank) {
        if (!canJudge) {
            return proposed.map(this::along).orElseGet(this::constant);
        }
        Optional<Candidate> given = proposed.filter(directions ->
                        curves != Curves.ON && !directions.byFold().isEmpty())
                .map(directions -> task.choose(linksAlong(directions)));
        List<Candidate> models = new ArrayList<>();
        if (curves != Curves.ON) {
            models.addAll(cut(linear.candidate(), highestRank));
        }
        given.filter(model -> model.rank() == 1).ifPresent(models::add);
        if (curves != Curves.OFF) {
            models.addAll(cut(additive, highestRank));
        }
        given.filter(model -> model.rank() > 1).ifPresent(models::add);
        List<Blend> blends = ensembles.get().blends();
        // What only the estimators can show stands unless it is clearly worse: a direction that moves the noise, or the
        // only signal.
        Optional<Candidate> shown = given.filter(model -> model.rank() > 1 || !Signal.isClear(evidence(), Signal.LEVEL))
                .filter(model -> !task.rule.clearlyBeats(ensembles.get().best().losses(), model.losses()));
        if (shown.isPresent()) {
            return choice(shown.get(), true, true, models);
        }
        int first = task.rule.choose(Stream.concat(
                        models.stream().map(Candidate::entry),
                        blends.stream().map(blend -> new Rule.Entry(blend.losses(), 1)))
                .toList());
        Candidate chosen = first < models.size()
                ? models.get(first)
                : condensed(blends.get(first - models.size()), models, highestRank);
        boolean isAlong =
                given.filter(model -> model.members().equals(chosen.members())).isPresent();
        Candidate pruned = isAlong ? chosen : Pruner.pruned(chosen, task, curves == Curves.ON);
        models.set(models.indexOf(chosen), pruned);
        return choice(pruned, isAlong, true, models);
    }

    /** Returns a model without a link at each rank that is allowed. */
    private List<Candidate> cut(Candidate model, int highestRank) {
        int most = Math.min(Math.min(model.rank(), task.responses.linearRank()), rank.orElse(highestRank));
        if (most < rank.orElse(1)) {
            return List.of();
        }
        if (model.rank() == 1) {
            return List.of(model);
        }
        List<PrincipalIndices> members = Parallel.map(
                task.core,
                model.members().size(),
                k -> PrincipalIndices.of(model.members().get(k).network(), task));
        return ranks(most).stream()
                .map(kept -> task.judge(
                        model.name(),
                        IntStream.range(0, members.size())
                                .mapToObj(k -> new Candidate.Member(
                                        model.members().get(k).split(),
                                        members.get(k).first(kept).network()))
                                .toList()))
                .toList();
    }

    private List<Integer> ranks(int highest) {
        return rank.isPresent()
                ? List.of(rank.getAsInt())
                : Stream.concat(RANKS.stream().filter(low -> low < highest), Stream.of(highest))
                        .toList();
    }

    /** Condenses a blend at two ranks at a time, and adds those to the models, until one is about as good as the blend. */
    private Candidate condensed(Blend teacher, List<Candidate> models, int highestRank) {
        Ensembles all = ensembles.get();
        boolean isCurved = curves != Curves.OFF && teacher.equals(all.best());
        Candidate start = isCurved
                ? all.each()
                        .get(task.rule.best(
                                all.each().stream().map(Candidate::losses).toList()))
                : all.each().get(0);
        Condenser condenser = new Condenser(task, teacher, start, isCurved, linear.whitening(task));
        int most = Math.min(Math.min(highestRank, start.rank()), isCurved ? highestRank : task.grid.features());
        int others = models.size();
        for (List<Integer> ranks : Lists.partition(ranks(most), 2)) {
            List<Candidate> more = Parallel.map(task.core, ranks.size(), k -> condenser.atRank(ranks.get(k)));
            models.addAll(more);
            // No model of the next rank would do better than the blend itself.
            Rule.Entry next = new Rule.Entry(
                    teacher.losses(), Candidate.complexity(ranks.get(ranks.size() - 1) + 1) + Rule.SMALL_STEP);
            if (!task.rule.beats(next, task.choose(models).entry())) {
                break;
            }
        }
        Candidate chosen = task.choose(models);
        int position = models.indexOf(chosen);
        if (position >= others) {
            models.set(position, task.choose(List.of(chosen, condenser.fineTuned(chosen))));
        }
        return models.get(position);
    }

    private Choice choice(Candidate chosen, boolean isAlong, boolean isTurned, List<Candidate> compared) {
        List<Candidate.Member> members = chosen.members().stream()
                .filter(member -> canJudge || member.split() == Folds.ALL)
                .toList();
        List<IndexModels> converted = Parallel.map(
                task.core,
                members.size(),
                k -> new IndexModels(members.get(k).network(), members.get(k).split(), isTurned, task));
        List<TestedModel> byTarget = IntStream.range(0, task.responses.each.size())
                .mapToObj(target -> tested(
                        members,
                        Parallel.map(
                                task.core, members.size(), k -> converted.get(k).of(target)),
                        target))
                .toList();
        return new Choice(
                byTarget,
                isAlong,
                members.size() == 1 ? List.of() : trials(chosen, compared),
                Optional.of("the "
                                + chosen.name() + (isAlong ? "" : " model")
                                + " is the simplest that predicts the held-out rows about as well as the best")
                        .filter(any -> compared.size() > 1),
                seed -> Halves.refit(chosen.of(Folds.ALL).orElseThrow(), task, linear, seed));
    }

    /** Takes the model of each member, of which the last was fitted to all rows. */
    private TestedModel tested(List<Candidate.Member> members, List<IndexModel> models, int target) {
        Response response = task.responses.each.get(target);
        RowSet rows = task.rows.values.with(response.target.labels(), task.rows.values.tags());
        List<FoldModel> folds = IntStream.range(0, members.size() - 1)
                .mapToObj(k -> new FoldModel(
                        models.get(k),
                        members.get(k).split(),
                        task.rows.folds.fittedRows(members.get(k).split())))
                .toList();
        Optional<HeldOutRows> held = HeldOutRows.of(rows.first(task.rows.judged.rows()), task.rows.folds, folds);
        return new TestedModel(
                models.get(models.size() - 1),
                rows,
                folds,
                held,
                held.map(some -> Scores.of(
                        response.family,
                        some.rows().labels(),
                        some.positions().stream()
                                .map(i -> response.inUserUnits(
                                        i, linear.candidate().means()[i], task.responses.start(target)))
                                .toArray(double[][]::new),
                        some.rows().tags())));
    }

    /** All are scored on the rows that the chosen one held out. */
    private List<Trial> trials(Candidate chosen, List<Candidate> compared) {
        List<Trial> trials = new ArrayList<>();
        if (compared.stream()
                .noneMatch(model -> model.name().equals(linear.candidate().name()))) {
            trials.add(trial(
                    linear.candidate().name(),
                    task.responses.linearRank(),
                    linear.candidate().lossesAt(chosen),
                    Trial.Role.BASELINE));
        }
        for (Candidate model : compared) {
            trials.add(trial(
                    model.name(),
                    model.rank(),
                    model.lossesAt(chosen),
                    model.equals(chosen) ? Trial.Role.CHOSEN : Trial.Role.RIVAL));
        }
        return trials;
    }

    private Trial trial(String name, int indices, double[] losses, Trial.Role role) {
        Rule.Difference gain = task.rule.gain(losses);
        return new Trial(name, indices, gain.mean(), gain.standardError(), role);
    }
}
