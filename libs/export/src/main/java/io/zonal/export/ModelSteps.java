package io.zonal.export;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinkNetwork;
import io.zonal.export.Expression.Variable;
import io.zonal.model.ExponentialFamily;
import io.zonal.model.FittedModel;
import io.zonal.model.IndexModel;
import io.zonal.model.Scorecard;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spells out one model: its cells, its indices, its link and its family. */
final class ModelSteps {
    private final FittedModel fitted;
    private final IndexModel model;
    private final Formula.Scope scope;
    private final CellSteps cells;

    ModelSteps(FittedModel fitted, Formula.Scope scope) {
        this.fitted = fitted;
        this.model = fitted.indexModel("exported");
        this.scope = scope;
        this.cells = new CellSteps(fitted.coding(), scope);
    }

    /** Takes whether its outputs must name its target. */
    void add(boolean isOneOfSeveral) {
        String target = fitted.description().target();
        List<String> classes = fitted.description().classes();
        List<Variable> means = means(scores(indices()));
        List<Formula.Output> outputs = scope.formula().outputs;
        String name = isOneOfSeveral ? "prediction(" + target + ")" : "prediction";
        if (classes.isEmpty()) {
            outputs.add(new Formula.Output(name, means.get(0), List.of()));
            return;
        }
        List<Variable> chances = means.size() > 1
                ? means
                : List.of(scope.define("complement", Expression.of(1).minus(means.get(0))), means.get(0));
        outputs.add(new Formula.Output(name, likeliest(chances), classes));
        for (int c = 0; c < classes.size(); c++) {
            outputs.add(new Formula.Output(
                    "p(" + (isOneOfSeveral ? target + "=" : "") + classes.get(c) + ")", chances.get(c), List.of()));
        }
    }

    private List<Variable> indices() {
        List<Scorecard> cards = model.indices().columns();
        List<IntFunction<Expression>> points = cards.stream().map(cells::points).toList();
        return scope.defineEach(
                "index",
                model.indices().rank(),
                a -> new Expression.Sum(Stream.concat(
                                Stream.of(Expression.of(model.indices().bases().get(0, a))),
                                IntStream.range(0, cards.size())
                                        .filter(k -> Vectors.norm(
                                                        cards.get(k).points().column(a))
                                                > 0)
                                        .mapToObj(k -> points.get(k).apply(a)))
                        .toList()));
    }

    private List<Variable> scores(List<Variable> indices) {
        LinkNetwork link = model.link();
        Matrix ends = model.ranges().ends();
        List<Variable> held = link.units() == 0
                ? indices
                : scope.defineEach(
                        "held",
                        indices.size(),
                        a -> new Expression.Clip(indices.get(a), ends.get(a, 0), ends.get(a, 1)));
        List<Variable> units = layer("second", link.second(), layer("first", link.first(), held));
        List<Expression> offsets = cells.offsets(false);
        return scope.defineEach(
                "score",
                link.outputs(),
                c -> new Expression.Sum(Stream.of(
                                affine(link.last().row(c), units),
                                weighted(link.skip().row(c), held),
                                offsets)
                        .flatMap(List::stream)
                        .toList()));
    }

    private List<Variable> layer(String name, Matrix weights, List<Variable> inputs) {
        List<Variable> sums = scope.defineEach(
                name + "_sum", weights.rows(), h -> new Expression.Sum(affine(weights.row(h), inputs)));
        return scope.defineEach(name, sums.size(), h -> {
            Expression clipped = new Expression.Clip(sums.get(h), -2, 2);
            return switch (model.link().activation()) {
                case SWISH -> sums.get(h).times(clipped.over(4).plus(0.5));
                case SIGMOID ->
                    clipped.times(Expression.of(1).minus(clipped.abs().over(4)));
            };
        });
    }

    private static List<Expression> affine(double[] weights, List<Variable> inputs) {
        return Stream.concat(Stream.of(Expression.of(weights[inputs.size()])), weighted(weights, inputs).stream())
                .toList();
    }

    private static List<Expression> weighted(double[] weights, List<Variable> inputs) {
        return inputs.isEmpty()
                ? List.of()
                : List.of(new Expression.Weighted(Doubles.asList(weights).subList(0, inputs.size()), inputs));
    }

    private List<Variable> means(List<Variable> scores) {
        Variable score = scores.get(0);
        return switch (model.family()) {
            case GAUSSIAN -> scores;
            case BINOMIAL ->
                List.of(scope.define(
                        "chance",
                        Expression.of(1)
                                .over(new Expression.Clip(
                                                score,
                                                -ExponentialFamily.LARGEST_LOG_ODDS,
                                                ExponentialFamily.LARGEST_LOG_ODDS)
                                        .times(-1)
                                        .exp()
                                        .plus(1))));
            case POISSON, TWEEDIE, GAMMA ->
                List.of(scope.define(
                        "mean",
                        cells.offsets(true).stream()
                                .reduce(
                                        new Expression.Clip(
                                                        score,
                                                        -ExponentialFamily.LARGEST_LOG,
                                                        ExponentialFamily.LARGEST_LOG)
                                                .exp(),
                                        Expression::times)));
            case MULTINOMIAL -> {
                Variable top = scope.define("top", new Expression.Largest(scores));
                List<Variable> odds = scope.defineEach(
                        "odds",
                        scores.size(),
                        c -> new Expression.Clip(scores.get(c).minus(top), -ExponentialFamily.LARGEST_LOG_ODDS, 0)
                                .exp());
                Variable total = scope.define("total", new Expression.Sum(List.copyOf(odds)));
                yield scope.defineEach("chance", odds.size(), c -> odds.get(c).over(total));
            }
        };
    }

    /** Returns the position of the first of the largest. */
    private Variable likeliest(List<Variable> chances) {
        int count = chances.size();
        Variable best = scope.define("best", new Expression.Largest(chances));
        List<Variable> leads = scope.defineEach(
                "lead",
                count,
                c -> new Expression.IfLess(chances.get(c), best, Expression.of(0), Expression.of(count - c)));
        return scope.define("likeliest", Expression.of(count).minus(new Expression.Largest(leads)));
    }
}
