package io.zonal.model;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.data.RowTags;
import io.zonal.model.explain.CostCurve;
import io.zonal.tables.coding.Category;
import io.zonal.tables.coding.CodedRow;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Flags;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.Sheet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures a model on the rows of a sheet that has its target. */
public final class LabelledScorer {

    private final FittedModel model;
    private final Sheet sheet;
    private final int target;
    private final OptionalInt weightColumn;
    private final DoubleStream.Builder labels = DoubleStream.builder();
    private final DoubleStream.Builder weights = DoubleStream.builder();
    private final DoubleStream.Builder offsets = DoubleStream.builder();
    private final List<double[]> predicted = new ArrayList<>();
    private final List<Notice> notices = new ArrayList<>();
    private long unlabelled;
    private long ofNewClass;
    private long summaries;

    /** Finds the target, and any weights. Without names, the target is the last column. */
    public LabelledScorer(FittedModel model, Sheet sheet, Optional<String> weights) {
        String name = model.description().target();
        this.model = model;
        this.sheet = sheet;
        if (!sheet.isNamed() && sheet.names().size() <= model.coding().sources().size()) {
            throw new BadInputException("the " + sheet.names().size() + " columns have no names, and a score needs the "
                    + model.coding().sources().size() + " predictors and then the target");
        }
        this.target = sheet.isNamed()
                ? Names.position(name, sheet.names())
                : sheet.names().size() - 1;
        this.weightColumn = weights.stream()
                .mapToInt(column -> Names.position(column, sheet.names()))
                .findFirst();
    }

    /** Each row's label, and what was predicted for it. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Rows(FittedModel model, double[] labels, double[][] predicted, RowTags tags) {
        /** Measures the predictions. */
        public Scores scores() {
            return Scores.of(model.predictor().family(), labels, predicted, tags);
        }

        /** Returns what each threshold for the chance of an event would cost. */
        public CostCurve costs(int event, double falsePositive, double falseNegative) {
            boolean hasClasses = !model.description().classes().isEmpty();
            return new Costs(
                            Arrays.stream(predicted)
                                    .mapToDouble(row -> FittedModel.chances(row)[event])
                                    .toArray(),
                            Arrays.stream(labels)
                                    .map(label ->
                                            hasClasses ? (label == event ? 1 : 0) : event == 1 ? label : 1 - label)
                                    .toArray(),
                            tags,
                            falsePositive,
                            falseNegative)
                    .curve(model.outcomes().get(event));
        }
    }

    /** Reads the rows, once. */
    public Rows read() {
        List<String> classes = model.description().classes();
        Optional<Category> known = classes.size() < 2 ? Optional.empty() : Optional.of(new Category("", classes));
        SheetScorer scorer = new SheetScorer(model, sheet);
        notices.addAll(
                scorer.forEach((row, coded) -> coded.ifPresent(any -> add(row, scorer.asInFit(row), any, known))));
        String name = model.description().target();
        if (predicted.isEmpty()) {
            throw new BadInputException("no row has the target '" + name + "' and can be scored"
                    + notices.stream().map(notice -> "; " + notice.text()).collect(joining()));
        }
        if (unlabelled > 0) {
            notices.add(new Notice("left out " + unlabelled + " rows that lack the target '" + name + "'"));
        }
        if (summaries > 0) {
            notices.add(new Notice("left out " + summaries + " summary rows at the end"));
        }
        if (ofNewClass > 0) {
            notices.add(new Notice(ofNewClass + " rows have a class that the fit never saw, and count as wrong"));
        }
        return new Rows(
                model,
                labels.build().toArray(),
                predicted.toArray(double[][]::new),
                RowTags.none()
                        .with(RowTags.Kind.WEIGHT, weights.build().toArray())
                        .with(RowTags.Kind.OFFSET, offsets.build().toArray()));
    }

    private void add(Row asRead, Row row, CodedRow coded, Optional<Category> classes) {
        if (row.isSummary() && !namesLevel(row)) {
            summaries++;
            return;
        }
        double label = classes.isPresent()
                ? classOf(row, classes.get())
                : model.predictor().family() == ExponentialFamily.BINOMIAL
                        ? Flags.number(row, target, sheet.names().get(target))
                        : row.boundedNumber(target, sheet.names().get(target));
        if (Double.isNaN(label)) {
            unlabelled += asRead.isBlank() ? 0 : 1;
            return;
        }
        double weight = weightColumn.isEmpty()
                ? 1
                : model.coding()
                        .forms()
                        .onNewRow(asRead, sheet.names(), (what, column) -> {})
                        .amount(weightColumn.getAsInt(), sheet.names().get(weightColumn.getAsInt()), "weight");
        // A row without exposure tells nothing, as in a fit.
        if (weight > 0 && coded.offset() > Double.NEGATIVE_INFINITY) {
            offsets.add(coded.offset());
            ofNewClass += classes.isPresent() && label < 0 ? 1 : 0;
            labels.add(label);
            weights.add(weight);
            predicted.add(model.predictor().at(coded));
        }
    }

    /** A last row named Total is data if the model knows that level. */
    private boolean namesLevel(Row row) {
        Optional<String> name = IntStream.range(0, sheet.names().size())
                .mapToObj(row::text)
                .filter(cell -> !cell.isEmpty())
                .findFirst();
        return name.isPresent()
                && Stream.concat(
                                model.description().classes().stream(),
                                model.coding().columns().stream()
                                        .flatMap(column -> column instanceof LevelCoding levels
                                                ? levels.levels().stream()
                                                : Stream.empty()))
                        .anyMatch(name.get()::equalsIgnoreCase);
    }

    private double classOf(Row row, Category classes) {
        String cell = row.text(target);
        int exact = cell.isEmpty() ? classes.levels().indexOf(Flags.BLANK) : classes.indexOf(cell);
        return exact >= 0
                ? exact
                : row.isGap(target)
                        ? Double.NaN
                        : classes.levels().stream().map(Cells::folded).toList().indexOf(Cells.folded(cell));
    }

    /** Returns what was filled in or left out. */
    public List<Notice> notices() {
        return List.copyOf(notices);
    }
}
