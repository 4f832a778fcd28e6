package io.zonal.estimators.auto.sparse;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.estimators.auto.leap.Leap;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.smoothing.Responses;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Directions that involve few columns, at any degree, for an unknown link. It screens the columns by their own moments, runs
 * {@code leap} on the survivors, and then adds the columns that the residuals call for and drops those that the fit can spare.
 */
public record Sparse(int highestDegree, int mostColumns, Core core) implements Estimator {
    /** With fewer predictors, dense methods lose little. */
    private static final int FEWEST_PREDICTORS = 24;

    /** Few functions of the label keep a weak column above the noise. */
    private static final int KNOTS = 4;

    private static final int ROWS_PER_SURVIVOR = 40;
    private static final int MOST_SURVIVORS = 32;
    private static final int ADDED_PER_ROUND = 6;
    private static final int MOST_ROUNDS = 12;

    /** Provides {@code sparse}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> DEGREE =
                Option.integer("max-degree", "highest degree of the moments", 4, 1, Unfolding.MAX_DEGREE);
        private static final Option<Integer> COLUMNS =
                Option.integer("columns", "most predictors in the directions", 50, 2, 500);

        public Provider() {
            super(
                    "sparse",
                    "directions of few predictors, at any degree: screens, solves and grows",
                    Traits.of(Trait.AUTO_CANDIDATE, Trait.NEEDS_ALL_ROWS, Trait.HANDLES_WIDE)
                            .upToRank(4),
                    DEGREE,
                    COLUMNS);
        }

        @Override
        public Estimator create(Options options) {
            return new Sparse(options.get(DEGREE), options.get(COLUMNS), core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        ColumnSubsets columns = new ColumnSubsets(problem, core);
        if (columns.rows() < problem.samples().rows()) {
            problem.warn("'sparse' used a random " + columns.rows() + " of "
                    + problem.samples().rows() + " rows");
        }
        Screen screen = new Screen(columns, highestDegree, core);
        List<Screen.Scored> alone = screen.ranked(responses(columns, problem), highestDegree);
        List<SparseFit> fits = new ArrayList<>();
        int promised = 0;
        for (int rank = 1; rank <= problem.rank(); rank++) {
            List<SparseFit> starts = new ArrayList<>();
            for (Set<Integer> survivors : survivors(alone, fits.stream().findFirst(), rank, columns, screen)) {
                ColumnSubsets.Part part = columns.part(survivors);
                if (part.columns().size() > rank) {
                    Estimate leap = Leap.upTo(highestDegree, core)
                            .estimate(part.problem()
                                    .withRank(rank)
                                    .withStage(Problem.Stage.DRAFT)
                                    .withEffort(Effort.QUICK));
                    promised = rank == 1 || promised > 0 ? Math.max(promised, leap.promisedRank()) : 0;
                    starts.add(pruned(SparseFit.refined(part, leap.subspace(), columns.count(), core), columns));
                }
            }
            fits.add(
                    0,
                    grown(
                            starts.stream()
                                    .min(Comparator.comparingDouble(SparseFit::cost))
                                    .orElseThrow(() -> new BadInputException(
                                            "'sparse' needs more distinct predictors than directions")),
                            columns,
                            screen));
        }
        return Estimate.of(columns.directions(fits.get(0).weights()))
                .withPromisedRank(promised)
                .withNote("kept " + fits.get(0).part().columns().size() + " of " + columns.count() + " predictors");
    }

    private double[][] responses(ColumnSubsets columns, Problem problem) {
        Responses responses = Responses.ofLaw(problem, KNOTS, core);
        double[] labels = columns.labels();
        double[][] values = new double[labels.length][responses.size()];
        IntStream.range(0, labels.length).forEach(i -> responses.evaluate(labels[i], values[i]));
        return Matrix.ofRows(values).transpose().toArray();
    }

    /** A short list suits a high degree, which needs few columns. A long one suits equal weights, of which none stands out. */
    private List<Set<Integer>> survivors(
            List<Screen.Scored> alone, Optional<SparseFit> below, int rank, ColumnSubsets columns, Screen screen) {
        List<List<Screen.Scored>> rankings = Stream.concat(
                        below.stream().map(fit -> screen.ranked(fit.residualProducts(columns), highestDegree)),
                        Stream.of(alone))
                .toList();
        int longest = Math.min(MOST_SURVIVORS, columns.rows() / ROWS_PER_SURVIVOR) / rankings.size();
        return Stream.of(0, longest)
                .<Set<Integer>>map(length -> Stream.concat(
                                below.stream().flatMap(fit -> fit.part().columns().stream()),
                                rankings.stream()
                                        .flatMap(ranked -> Screen.best(
                                                ranked,
                                                Math.max(
                                                        length,
                                                        Math.max(
                                                                rank + 3,
                                                                Math.min(
                                                                        longest,
                                                                        Screen.standingOut(ranked)
                                                                                .size()))))
                                                .stream()))
                        .distinct()
                        .limit(Math.max(rank + 1, mostColumns))
                        .collect(Collectors.toCollection(LinkedHashSet::new)))
                .distinct()
                .toList();
    }

    private SparseFit grown(SparseFit start, ColumnSubsets columns, Screen screen) {
        SparseFit best = start;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Set<Integer> support = new LinkedHashSet<>(best.part().columns());
            int size = support.size();
            List<Screen.Scored> ranked = screen.ranked(best.slopes(columns, core), 1).stream()
                    .filter(scored -> !support.contains(scored.column()))
                    .toList();
            support.addAll(Screen.best(
                    ranked, Math.max(0, Math.min(mostColumns - size, Math.max(ADDED_PER_ROUND, size / 2)))));
            SparseFit next = pruned(refitted(best, support, columns), columns);
            if (!(next.cost() < best.cost() - 1)) {
                break;
            }
            best = next;
        }
        return best;
    }

    private SparseFit pruned(SparseFit fit, ColumnSubsets columns) {
        List<Integer> needed = fit.needed(core);
        return needed.size() == fit.part().columns().size() ? fit : refitted(fit, needed, columns);
    }

    private SparseFit refitted(SparseFit fit, Collection<Integer> support, ColumnSubsets columns) {
        ColumnSubsets.Part part = columns.part(support);
        return part.columns().size() < fit.rank()
                ? fit
                : SparseFit.refined(part, fit.within(part, core.algebra()), columns.count(), core);
    }

    /** Where many columns stand out on their own, the directions are not sparse, or the rows are enough for dense methods. */
    @Override
    public boolean suits(Problem problem) {
        if (problem.samples().dimension() < FEWEST_PREDICTORS
                || problem.samples().rows() < ROWS_PER_SURVIVOR) {
            return false;
        }
        ColumnSubsets columns = new ColumnSubsets(problem, core);
        int standingOut = Screen.standingOut(new Screen(columns, 2, core).ranked(responses(columns, problem), 2))
                .size();
        return standingOut <= Math.min(mostColumns, columns.count() / 4);
    }

    @Override
    public OptionalDouble work(Problem problem) {
        return OptionalDouble.of(ColumnSubsets.mostRows(problem)
                * (400.0 * highestDegree * problem.samples().dimension() + 2e6 * problem.rank() * problem.rank()));
    }
}
