package io.zonal.model;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.model.explain.ModelTables;
import io.zonal.model.explain.ModelTables.Entry;
import io.zonal.model.explain.ModelTables.Kind;
import io.zonal.model.explain.ModelTables.Scale;
import io.zonal.tables.Missing;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.tables.coding.OffsetCoding;
import io.zonal.tables.source.Cells;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a model out as tables, with as few lines and digits as keep its predictions. */
public final class Tabulator {
    /** The shares of the target's standard deviation that may go to dropping knots, and to rounding points. The link takes the rest of 2%. */
    private static final double THINNING = 0.011;

    private static final double ROUNDING = 0.002;

    /** The share of a curve's tolerance that goes to rounding its knots, and the most that one moves towards its neighbour. */
    private static final double OF_KNOTS = 0.2;

    private static final MathContext SLOPES = new MathContext(6);

    private final FittedModel fitted;
    private final IndexModel model;
    private final ModelFacts facts;
    private final Coding coding;
    private final LinkTables link;
    private final boolean isAdditive;

    /** What the points are multiplied by. */
    private final double factor;

    /** For each index, how far a curve may be off, and the decimals of its points. */
    private final double[] tolerances;

    private final int[] decimals;

    /** Takes a model of today's format. */
    public Tabulator(FittedModel fitted) {
        this.fitted = fitted;
        this.model = fitted.indexModel("shown");
        this.facts = fitted.facts().orElseThrow();
        this.coding = fitted.coding();
        this.link = new LinkTables(model, facts, !offsets().isEmpty());
        int rank = model.indices().rank();
        List<Scorecard> cards = model.indices().columns();
        this.isAdditive = model.isAdditive();
        this.factor = model.pointScale();
        double[] units = IntStream.range(0, rank)
                .mapToDouble(a -> (isAdditive ? link.scoreUnit() : link.indexUnit(a)) / rank)
                .toArray();
        this.tolerances = Vectors.scaled(
                THINNING
                        / Math.max(1, cards.stream().filter(Scorecard::isCurved).count()),
                units);
        this.decimals = Arrays.stream(units)
                .mapToInt(unit -> Decimals.within(ROUNDING * unit / (cards.size() + 1)))
                .toArray();
    }

    /** Returns the tables. */
    public ModelTables tables() {
        List<String> classes = fitted.description().classes();
        double[] bases = model.indices().bases().row(0);
        ExponentialFamily family = model.family();
        return new ModelTables(
                fitted.description().target(),
                family.isLogarithmic()
                        ? Scale.LOG
                        : family == ExponentialFamily.GAUSSIAN
                                ? Scale.IDENTITY
                                : family == ExponentialFamily.BINOMIAL ? Scale.LOGIT : Scale.SOFTMAX,
                classes.size() == 2 ? classes.subList(1, 2) : classes,
                IntStream.range(0, bases.length)
                        .mapToObj(a -> new ModelTables.Index(
                                Decimals.round(isAdditive ? model.eta(bases)[0] : bases[a], decimals[a]),
                                decimals[a],
                                facts.agreements().get(a)))
                        .toList(),
                model.indices().columns().stream().map(this::column).toList(),
                offsets(),
                isAdditive ? new ModelTables.Sum(factor, model.eta(new double[1])[0]) : link.table(decimals));
    }

    private List<ModelTables.Offset> offsets() {
        return coding.columns().stream()
                .flatMap(column -> column instanceof OffsetCoding offset
                        ? Stream.of(new ModelTables.Offset(offset.name(), offset.isExposure()))
                        : Stream.empty())
                .toList();
    }

    private ModelTables.Column column(Scorecard card) {
        ColumnCoding column = coding.columns().get(card.column());
        List<Entry> entries = new ArrayList<>();
        List<Double> slopes = List.of();
        if (column instanceof LevelCoding levels) {
            IntStream.range(0, levels.levels().size())
                    .forEach(k -> entries.add(entry(Kind.LEVEL, levels.levels().get(k), card, k)));
            if (coding.partOfDate(card.column()).isEmpty()) {
                entries.add(entry(Kind.OTHER, "", card, levels.levels().size()));
            }
        } else {
            Matrix range = coding.ranges().orElseThrow();
            for (int k : thinned(card)) {
                double knot = card.knots().get(0, k);
                BigDecimal value = rounded(card, k);
                boolean isCycle = coding.partOfDate(card.column())
                        .filter(part -> part.period() > 0)
                        .isPresent();
                boolean isBeyond =
                        !isCycle && (knot < range.get(card.column(), 0) || knot > range.get(card.column(), 1));
                entries.add(
                        entry(isBeyond ? Kind.BEYOND : Kind.VALUE, value.toPlainString(), card, value.doubleValue()));
            }
            slopes = IntStream.range(0, decimals.length)
                    .mapToObj(a -> card.bent().get(a)
                            ? 0
                            : BigDecimal.valueOf(factor * card.slopes().get(0, a))
                                    .round(SLOPES)
                                    .doubleValue())
                    .toList();
        }
        if (coding.missing() == Missing.FILL) {
            entries.add(entry(Kind.GAP, String.join(", ", codes(column)), card, Double.NaN));
        }
        return new ModelTables.Column(
                column.name(), Optional.ofNullable(facts.monotone().get(column.name())), List.copyOf(entries), slopes);
    }

    private List<String> codes(ColumnCoding column) {
        List<Double> far = column instanceof NumberCoding number ? number.farValues() : List.of();
        return Stream.concat(coding.codes().codes().stream(), far.stream().map(Cells::textOf))
                .toList();
    }

    private Entry entry(Kind kind, String label, Scorecard card, double value) {
        double[] points = card.at(value);
        return new Entry(
                kind,
                label,
                IntStream.range(0, points.length)
                        .mapToObj(a -> Decimals.round(factor * points[a], decimals[a]))
                        .toList());
    }

    /** Returns the positions of the knots that are needed, by the method of Douglas and Peucker. */
    private Set<Integer> thinned(Scorecard card) {
        int last = card.knots().columns() - 1;
        Set<Integer> kept = new TreeSet<>(List.of(0, last));
        refine(card, 0, last, kept);
        return kept;
    }

    private void refine(Scorecard card, int from, int to, Set<Integer> kept) {
        double[] knots = card.knots().row(0);
        int furthest = from;
        double largest = 1 - 2 * OF_KNOTS;
        for (int k = from + 1; k < to; k++) {
            double share = (knots[k] - knots[from]) / (knots[to] - knots[from]);
            double[] errors = card.points().row(k);
            Vectors.addScaled(errors, share - 1, card.points().row(from));
            Vectors.addScaled(errors, -share, card.points().row(to));
            if (inTolerances(errors) > largest) {
                largest = inTolerances(errors);
                furthest = k;
            }
        }
        if (furthest > from) {
            kept.add(furthest);
            refine(card, from, furthest, kept);
            refine(card, furthest, to, kept);
        }
    }

    private double inTolerances(double[] points) {
        return IntStream.range(0, points.length)
                .mapToDouble(a -> Math.abs(factor * points[a]) / tolerances[a])
                .max()
                .orElse(0);
    }

    /** Returns a knot with the fewest digits. */
    private BigDecimal rounded(Scorecard card, int knot) {
        double[] knots = card.knots().row(0);
        double leeway = knots.length > 1 ? Double.MAX_VALUE : 0;
        for (int other = Math.max(0, knot - 1); other <= Math.min(knots.length - 1, knot + 1); other++) {
            double[] rise = card.points().row(other);
            Vectors.addScaled(rise, -1, card.points().row(knot));
            double share = OF_KNOTS * Math.min(OF_KNOTS, 1 / inTolerances(rise));
            leeway = other == knot ? leeway : Math.min(leeway, share * Math.abs(knots[other] - knots[knot]));
        }
        return Decimals.shortest(knots[knot], leeway);
    }
}
