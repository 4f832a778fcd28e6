package io.zonal.validation.directions;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.spi.Comparison;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trial;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Pools the directions of several targets. The shared ones are the leading eigenvectors of {@code sum w v v'} over the directions {@code v} of all
 * targets, where {@code w} is the deviance that the target loses without {@code v}: so each counts by how precisely it is known.
 */
public final class SharedDirections {
    /** A direction that seems to gain nothing still counts a little, so that a given rank can be filled. */
    private static final double LEAST_GAIN = 1e-6;

    private final List<Target> targets;
    private final Core core;
    private final Matrix axes;
    private final List<Matrix> axesByFold;
    /** The scorers of each target, by fold. */
    private final List<List<HeldOut>> scorers;

    private final Map<Integer, List<Score>> scoresByRank = new TreeMap<>();

    /**
     * What was found for one target alone. All have the same samples but for the label, and the same folds.
     *
     * @param byFold the directions without each of the first folds
     */
    public record Target(String name, Problem problem, Subspace directions, List<Subspace> byFold) {}

    /** Pools them, on all rows and without each fold that all targets used. */
    public SharedDirections(List<Target> targets, Core core) {
        this.targets = targets;
        this.core = core;
        int folds = withSignal().map(t -> targets.get(t).byFold.size()).min().orElse(0);
        this.scorers = targets.stream()
                .map(target -> IntStream.range(0, folds)
                        .mapToObj(k -> new HeldOut(target.problem, k, core))
                        .toList())
                .toList();
        this.axes = pooled(t ->
                weighted(targets.get(t).directions, new Refinement(targets.get(t).problem, Responses.Kind.LAW, core)));
        this.axesByFold = IntStream.range(0, folds)
                .mapToObj(k -> pooled(t -> weighted(
                        targets.get(t).byFold.get(k), scorers.get(t).get(k).refinement())))
                .toList();
    }

    /** Returns the same directions for each target, with its own trials. Unless the rank is given, it is the least that costs no target much. */
    public List<Estimate> estimates(OptionalInt given) {
        int rank = given.orElseGet(this::leastRank);
        List<Subspace> byFold = rank == 0
                ? List.of()
                : axesByFold.stream().map(each -> leading(each, rank)).toList();
        Estimate shared = Estimate.of(leading(axes, rank))
                .withNote("the directions are shared by all targets; alone, "
                        + targets.stream()
                                .map(target -> "'" + target.name + "' had " + target.directions.rank())
                                .collect(Collectors.joining(", ")));
        if (rank > 0 && !axesByFold.isEmpty()) {
            scores(rank);
        }
        return IntStream.range(0, targets.size())
                .mapToObj(t -> shared.withComparison(Comparison.of(
                        scoresByRank.entrySet().stream()
                                .map(tried -> new Trial(
                                        "shared",
                                        tried.getKey(),
                                        tried.getValue().get(t).gain(),
                                        tried.getValue().get(t).standardError(),
                                        tried.getKey() == rank ? Trial.Role.CHOSEN : Trial.Role.RIVAL))
                                .toList(),
                        byFold)))
                .toList();
    }

    private IntStream withSignal() {
        return IntStream.range(0, targets.size())
                .filter(t -> targets.get(t).directions.rank() > 0);
    }

    private int leastRank() {
        IntSummaryStatistics own =
                targets.stream().mapToInt(target -> target.directions.rank()).summaryStatistics();
        int highest = (int)
                Math.min(Math.min(own.getSum(), axes.columns()), Math.max(own.getMax(), 2 * Validation.HIGHEST_RANK));
        if (axesByFold.isEmpty()) {
            return highest;
        }
        Map<Integer, Score> alone =
                withSignal().boxed().collect(Collectors.toMap(t -> t, t -> score(t, targets.get(t).byFold::get)));
        return IntStream.range(own.getMax(), highest)
                .filter(rank -> alone.entrySet().stream()
                        .allMatch(
                                each -> each.getValue().leadOver(scores(rank).get(each.getKey())) < HeldOut.CONVINCING))
                .findFirst()
                .orElse(highest);
    }

    private List<Score> scores(int rank) {
        return scoresByRank.computeIfAbsent(
                rank, any -> Parallel.map(core, targets.size(), t -> score(t, k -> leading(axesByFold.get(k), rank))));
    }

    private Score score(int target, IntFunction<Subspace> withoutFold) {
        return scorers.get(target).stream()
                .map(scorer -> scorer.score(withoutFold.apply(scorer.fold())))
                .reduce(Score::and)
                .orElseThrow();
    }

    private static Subspace leading(Matrix sorted, int rank) {
        return rank == 0
                ? Subspace.none(sorted.columns())
                : Subspace.spanning(sorted.firstRows(Math.min(rank, sorted.rows())));
    }

    /** Returns the principal axes of the targets' weighted directions, found within their span. */
    private Matrix pooled(IntFunction<Matrix> ofTarget) {
        Matrix none = Subspace.none(targets.get(0).directions.dimension()).basis();
        Matrix stacked = withSignal().mapToObj(ofTarget).reduce(none, Matrix::above);
        if (stacked.rows() == 0) {
            return none;
        }
        Eigenpairs pairs = core.algebra().eigen(stacked.times(stacked.transpose()));
        int kept = (int) Arrays.stream(pairs.values())
                .filter(value -> value > 1e-14 * pairs.values()[0])
                .count();
        return pairs.vectors().firstRows(kept).times(stacked);
    }

    private static Matrix weighted(Subspace directions, Refinement rows) {
        Matrix basis = directions.basis();
        double loss = rows.smoothers().atLevel(directions, 1).loss();
        return Matrix.ofRows(IntStream.range(0, basis.rows())
                .mapToObj(a -> {
                    double[][] others = IntStream.range(0, basis.rows())
                            .filter(b -> b != a)
                            .mapToObj(basis::row)
                            .toArray(double[][]::new);
                    double without = others.length == 0
                            ? 0
                            : rows.smoothers()
                                    .atLevel(Subspace.spanning(others), 1)
                                    .loss();
                    return Vectors.scaled(Math.sqrt(Math.max(LEAST_GAIN, without - loss)), basis.row(a));
                })
                .toArray(double[][]::new));
    }
}
