package io.zonal.training;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.zonal.api.Matrix;
import io.zonal.api.Monotone;
import io.zonal.api.core.Core;
import io.zonal.api.core.LinkNetwork;
import io.zonal.api.core.Network;
import io.zonal.api.data.RowTags;
import io.zonal.api.spi.Comparison;
import io.zonal.model.ExponentialFamily;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import io.zonal.validation.Rule;
import io.zonal.validation.Signal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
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

    /** The standard errors of a one-sided test at 5%, which suffice for a signal that has passed another test. */
    private static final double CONFIRMING = 1.645;

    /** Fewer times cannot confirm a signal, and forward folds hold out only half of them. */
    private static final int FEWEST_TIMES = 10;

    /** Curves mix the principal components, so the slopes beside them are whitened only down to this variance. */
    private static final double CURVED_RIDGE = 0.1;

    private final PlainModels plain;
    private final Task task;
    private final AllowedForms forms;
    private final OptionalInt rank;
    private final Learners.Ridge linear;
    private final CandidateModel additive;
    private final boolean canJudge;
    private final Choices choices;
    private final Constraints constraints;
    private final Supplier<Ensembles> ensembles = Suppliers.memoize(this::train);
    private final Map<Directions, List<CandidateModel>> along = new HashMap<>();

    /** The ensembles with a link, the straight one first, and the blends of those and of all before them. */
    private record Ensembles(List<CandidateModel> each, List<Blend> blends) {
        Blend best() {
            return blends.get(blends.size() - 1);
        }
    }

    /**
     * What the user asked for.
     *
     * @param family otherwise held-out rows choose it
     * @param rank likewise
     * @param monotone the columns that are held to one way, by their places in the rows. Only {@link #best} heeds them
     */
    public record Request(
            Optional<ExponentialFamily> family,
            AllowedForms forms,
            OptionalInt rank,
            Map<Integer, Monotone> monotone,
            long seed) {

        /** Leaves all columns free. */
        public Request(Optional<ExponentialFamily> family, AllowedForms forms, OptionalInt rank, long seed) {
            this(family, forms, rank, Map.of(), seed);
        }
    }

    /** Settles the family of each target and any trend, and fits the models without a link. The rows are in random order. */
    public ModelSearch(
            RowSet values, List<Target> targets, Folds folds, List<Variable> variables, Request request, Core core) {
        TrainingRows rows = new TrainingRows(values, folds, variables, request.seed(), core);
        this.forms = request.forms();
        this.rank = request.rank();
        this.canJudge = targets.stream().allMatch(target -> folds.canJudge(target.labels()));
        List<PlainModels> alone = targets.stream()
                .map(target -> {
                    List<ExponentialFamily> families = request.family()
                            .map(family -> List.of(target.checked(family, values.tags())))
                            .orElseGet(() -> target.families(values.tags()));
                    return FamilyChoice.of(rows, target, canJudge ? families : families.subList(0, 1));
                })
                .toList();
        PlainModels together = alone.size() == 1
                ? alone.get(0)
                : PlainModels.of(new Task(
                        rows,
                        alone.stream()
                                .map(entry -> entry.task().responses.each.get(0))
                                .toList()));
        this.plain = canJudge ? together.withTrendThatPaid() : together;
        this.task = plain.task();
        this.linear = plain.linear();
        this.additive = plain.additive();
        this.choices = new Choices(task, linear, canJudge);
        this.constraints = new Constraints(task, request.monotone());
    }

    /** Returns those among some columns of numbers that are better read as levels. That choice goes with the choice of curves. */
    public List<Codes.Found> codes(IntPredicate mayBeNames) {
        return canJudge && forms.equals(AllowedForms.BOTH) ? Codes.among(plain, mayBeNames) : List.of();
    }

    private Ensembles train() {
        double loss = Math.min(task.loss(linear.candidate().losses()), task.loss(additive.losses()));
        List<CandidateModel> each = Parallel.map(
                task.core,
                forms.curved() ? 2 : 1,
                k -> k == 0
                        ? Learners.straight(task, linear.whitening(task), rank.orElse(0), loss)
                        : Learners.curved(task, task.rows.components().whitening(CURVED_RIDGE), rank.orElse(0), loss));
        List<Blend> blends = new ArrayList<>();
        if (forms.straight()) {
            blends.add(Blend.of(List.of(linear.candidate(), each.get(0)), task));
        }
        if (forms.curved()) {
            blends.add(Blend.of(List.of(linear.candidate(), each.get(0), additive, each.get(1)), task));
        }
        return new Ensembles(each, blends);
    }

    /** Returns the evidence, in standard errors, that gradient descent predicts the held-out rows. */
    public double evidence() {
        return canJudge ? task.evidence(ensembles.get().best().means()) : 0;
    }

    /** Returns whether gradient descent does about as well here as in a search of the same rows that also has near copies of some columns. */
    public boolean isAboutAsGoodAs(ModelSearch other) {
        return !canJudge
                || !task.rule.clearlyBeats(
                        other.ensembles.get().best().losses(),
                        ensembles.get().best().losses());
    }

    /** Returns whether a link along some directions predicts clearly better than gradient descent did. */
    public boolean standsOut(Directions directions) {
        double[] found = ensembles.get().best().losses();
        return !directions.byFold().isEmpty()
                && linksAlong(directions).stream().anyMatch(model -> task.rule.beats(model.losses(), found));
    }

    private List<CandidateModel> linksAlong(Directions directions) {
        return along.computeIfAbsent(directions, any -> new Along(task, directions).all());
    }

    /** Returns whether a link along more directions beats one along fewer. The search chose the fewer, so the lead must be clear. */
    public boolean prefers(Directions more, Directions fewer) {
        if (!canJudge || more.byFold().isEmpty() || fewer.byFold().isEmpty()) {
            return false;
        }
        CandidateModel richer = task.choose(linksAlong(more));
        CandidateModel simpler = task.choose(linksAlong(fewer));
        return task.rule.beats(richer.entry(), simpler.entry())
                && task.rule.clearlyBeats(richer.losses(), simpler.losses());
    }

    /** Returns the model without a predictor. */
    public Choice constant() {
        Network network = new Network(
                Matrix.zeros(task.grid.slots(), 0),
                LinkNetwork.affine(Matrix.zeros(task.responses.outputs(), 0), task.responses.constant()));
        CandidateModel model = new CandidateModel(
                "no direction",
                Learners.EACH_SPLIT.stream()
                        .map(split -> new CandidateModel.Member(split, network))
                        .toList(),
                new double[0][],
                task.rule.constant());
        return choices.of(model, false, true, List.of(model));
    }

    /** Returns the constant, the linear or the additive model. */
    Choice withoutLink() {
        int chosen = canJudge
                ? task.rule.chooseAmongEquals(
                        List.of(task.rule.constant(), linear.candidate().losses(), additive.losses()))
                : 0;
        return chosen == 0
                ? constant()
                : choices.of(chosen == 1 ? linear.candidate() : additive, false, true, List.of());
    }

    /** Returns a model whose indices are some directions, with curves as far as those were asked for. */
    public Choice along(Directions directions) {
        Directions usable = canJudge
                ? directions
                : new Directions(directions.name(), directions.coding(), directions.all(), List.of());
        List<CandidateModel> models = new ArrayList<>(forms.straight() ? linksAlong(usable) : List.of());
        if (forms.curved()) {
            models.add(new Along(task, usable).learned(true));
        }
        CandidateModel chosen = usable.byFold().isEmpty()
                ? models.get(!forms.straight() || task.rows.count() < Folds.FEWEST_ROWS ? 0 : 1)
                : task.choose(models);
        return choices.of(chosen, true, false, List.of(chosen));
    }

    /**
     * Returns the simplest model that is about as good as the best, among its own and any along directions that were proposed. It is the
     * constant if none were, and gradient descent shows no signal at the level of the limits.
     */
    public Choice best(Optional<Directions> proposed, Comparison.Limits limits) {
        int highestRank = limits.highestRank();
        boolean isClear = Signal.isClear(evidence(), limits.level());
        boolean isHeld = constraints.count() > 0;
        if (!canJudge) {
            return proposed.map(directions -> isHeld
                            ? choices.of(Learners.linear(task, linear.penalty(), constraints), false, true, List.of())
                            : along(directions))
                    .orElseGet(this::constant);
        }
        if (!isClear && proposed.filter(this::showsSignal).isEmpty()) {
            return constant();
        }
        if (isHeld) {
            return chosenAmong(monotonePlainModels(highestRank), Optional.empty(), highestRank);
        }
        // An estimator takes a cycle for a straight line, whose ends do not meet.
        boolean hasCycles =
                isClear && forms.curved() && task.grid.columns.stream().anyMatch(ColumnGrid::isCyclic);
        Optional<CandidateModel> given = proposed.filter(directions ->
                        forms.straight() && !hasCycles && !directions.byFold().isEmpty())
                .map(directions -> task.choose(linksAlong(directions)));
        List<CandidateModel> models = new ArrayList<>();
        if (forms.straight()) {
            models.addAll(cut(linear.candidate(), highestRank));
        }
        given.filter(model -> model.rank() == 1).ifPresent(models::add);
        if (forms.curved()) {
            models.addAll(cut(additive, highestRank));
        }
        given.filter(model -> model.rank() > 1).ifPresent(models::add);
        Optional<CandidateModel> shown =
                given.filter(model -> stands(model, isClear, new Along(task, proposed.orElseThrow()).hasHeavyTails()));
        return shown.isPresent()
                ? choices.of(shown.get(), true, true, models)
                : chosenAmong(models, given, highestRank);
    }

    /** Cutting them to a lower rank would mix their indices. */
    private List<CandidateModel> monotonePlainModels(int highestRank) {
        List<CandidateModel> both = Parallel.map(
                task.core,
                2,
                k -> k == 0
                        ? Learners.linear(task, linear.penalty(), constraints)
                        : Learners.additive(task, constraints));
        return both.subList(forms.straight() ? 0 : 1, forms.curved() ? 2 : 1).stream()
                .filter(model -> rank.isPresent() ? model.rank() == rank.getAsInt() : model.rank() <= highestRank)
                .toList();
    }

    /** Chooses among some simple models, of which one may be along given directions, and what the blends condense to. */
    private Choice chosenAmong(List<CandidateModel> simple, Optional<CandidateModel> given, int highestRank) {
        List<CandidateModel> models = new ArrayList<>(simple);
        List<Blend> blends = ensembles.get().blends();
        int first = task.rule.choose(Stream.concat(
                        models.stream().map(CandidateModel::entry),
                        blends.stream().map(blend -> new Rule.Entry(blend.losses(), Rule.complexity(1, true))))
                .toList());
        CandidateModel chosen = first < models.size()
                ? models.get(first)
                : condensed(blends.get(first - models.size()), models, highestRank);
        boolean isAlong =
                given.filter(model -> model.members().equals(chosen.members())).isPresent();
        CandidateModel pruned =
                isAlong ? chosen : Pruner.pruned(chosen, task, !forms.straight(), constraints.count() == 0);
        models.set(models.indexOf(chosen), pruned);
        return choices.of(pruned, isAlong, true, models);
    }

    /**
     * What only the estimators can show stands unless it is clearly worse: a further direction, which may move the noise, or the only signal, or one whose tails are so heavy that a few rows decide a deviance. They know nothing of an offset, so beside one a further direction may be just its own.
     */
    private boolean stands(CandidateModel model, boolean isClear, boolean hasHeavyTails) {
        double[] blend = ensembles.get().best().losses();
        RowTags tags = task.rows.values.tags();
        boolean mayMoveNoise = model.rank() > 1 && !tags.has(RowTags.Kind.EXPOSURE) && !tags.has(RowTags.Kind.OFFSET);
        boolean isOnlySignal = !isClear && !task.rule.clearlyBeats(blend, task.rule.constant());
        return (mayMoveNoise || isOnlySignal || hasHeavyTails) && !task.rule.clearlyBeats(blend, model.losses());
    }

    /** The estimators have tested their directions, but between other rows. There even a random walk has a trend that helps. */
    private boolean showsSignal(Directions directions) {
        return !task.rows.folds.areForward()
                || rank.isPresent()
                || task.piecesOfEvidence() < FEWEST_TIMES
                || evidence() > CONFIRMING
                || (!directions.byFold().isEmpty()
                        && task.evidence(task.choose(linksAlong(directions)).means()) > CONFIRMING);
    }

    /** Returns a model without a link at each rank that is allowed. */
    private List<CandidateModel> cut(CandidateModel model, int highestRank) {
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
                                .mapToObj(k -> new CandidateModel.Member(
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
    private CandidateModel condensed(Blend teacher, List<CandidateModel> models, int highestRank) {
        Ensembles all = ensembles.get();
        boolean isCurved = forms.curved() && teacher.equals(all.best());
        CandidateModel start = isCurved
                ? all.each()
                        .get(task.rule.best(
                                all.each().stream().map(CandidateModel::losses).toList()))
                : all.each().get(0);
        Condenser condenser = new Condenser(task, teacher, start, isCurved, linear.whitening(task), constraints);
        int most = Math.min(Math.min(highestRank, start.rank()), isCurved ? highestRank : task.grid.features());
        int others = models.size();

        for (List<Integer> ranks : Lists.partition(ranks(most), 2)) {
            models.addAll(condenser.atRanks(ranks));
            // No model of the next rank would do better than the blend itself.
            Rule.Entry next = new Rule.Entry(teacher.losses(), Rule.complexity(ranks.get(ranks.size() - 1) + 1, true));
            if (!task.rule.beats(next, task.choose(models).entry())) {
                break;
            }
        }
        int position = models.indexOf(task.choose(models));
        if (position >= others) {
            CandidateModel chosen = models.get(position);
            models.set(position, task.choose(List.of(chosen, condenser.fineTuned(chosen))));
        }
        return models.get(position);
    }
}
