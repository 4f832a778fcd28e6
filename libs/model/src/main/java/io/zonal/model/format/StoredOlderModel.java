package io.zonal.model.format;

import io.zonal.model.Calibration;
import io.zonal.model.FittedModel;
import io.zonal.model.Provenance;
import io.zonal.model.Ranges;
import io.zonal.tables.Missing;
import io.zonal.tables.coding.Category;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.coding.NumberCoding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Everything in a model of format 1 or 3, as its file has it.
 *
 * @param coding absent in format 1, whose inputs are its features
 * @param projection the directions as loadings of the inputs; absent in format 1
 * @param link the predictor of a model that was first saved in format 1
 * @param predictor that of any other
 * @param calibration absent in format 1
 */
record StoredOlderModel(
        Provenance provenance,
        String target,
        List<String> classes,
        List<String> features,
        List<Levels> categories,
        List<List<Double>> directions,
        @Nullable StoredCoding coding,
        @Nullable List<List<Double>> projection,
        @Nullable StoredLink link,
        @Nullable StoredPredictor predictor,
        @Nullable Errors calibration,
        @Nullable Double heldOut) {
    /** A {@link Category}. */
    record Levels(String column, List<String> levels) {
        LevelCoding toCoding() {
            List<LevelCoding.Slot> slots = IntStream.range(0, levels.size() + 2)
                    .mapToObj(k -> new LevelCoding.Slot(k < levels.size() ? k : LevelCoding.TYPICAL, 0))
                    .toList();
            return new LevelCoding(column, levels, false, true, slots);
        }
    }

    record Errors(List<Double> scores, @Nullable Scale scale, List<Double> limits) {}

    /** The logarithm of the error's size is a sum over the {@linkplain PenalisedModel#noiseFeatures features}, held to a range. */
    record Scale(StoredPredictor.StoredSums logarithm, List<Double> range) {
        ToDoubleFunction<double[]> of(PenalisedModel model) {
            Sums sum = logarithm.toSums(
                    1, model.indices().axes().columns() + model.indices().count() + 1);
            Ranges ends = NestedLists.range(range);
            return inputs -> Math.exp(ends.hold(0, sum.at(model.noiseFeatures(inputs))[0]));
        }
    }

    /** Takes the file as it was read. */
    FittedModel toModel(Map<String, @Nullable Object> file) {
        Coding columns = coding == null ? codingOfFormatOne() : coding.toOlderCoding();
        if (!columns.features().equals(features)) {
            throw new IllegalArgumentException("its features are not those of its coding");
        }
        int rank = directions.size();
        Optional<PenalisedModel> penalised =
                Optional.ofNullable(predictor).map(stored -> stored.toPredictor(columns.width(), classes.size()));
        Optional<Errors> errors = Optional.ofNullable(calibration);
        return new FittedModel(
                new FittedModel.Description(
                        provenance,
                        target,
                        List.copyOf(classes),
                        NestedLists.matrix(directions, rank, features.size()),
                        heldOut == null ? OptionalDouble.empty() : OptionalDouble.of(heldOut)),
                columns,
                new OlderForecaster(
                        columns,
                        NestedLists.matrix(Objects.requireNonNullElse(projection, directions), rank, columns.width()),
                        penalised.isPresent() ? penalised.get() : bumps(columns.width()),
                        errors.map(Errors::scale).flatMap(scale -> penalised.map(scale::of)),
                        file),
                errors.map(
                        known -> new Calibration(NestedLists.row(known.scores()), NestedLists.range(known.limits()))),
                Optional.empty());
    }

    private BumpModel bumps(int inputs) {
        if (link == null) {
            throw new IllegalArgumentException("it has neither a predictor nor a link");
        }
        return link.toPredictor(inputs, Math.max(1, classes.size()));
    }

    /** Its inputs are its features. It knows neither medians nor the shares of the levels, so it scores no gap and no new level. */
    private Coding codingOfFormatOne() {
        Map<Integer, Levels> byStart = new HashMap<>();
        categories.forEach(each -> byStart.put(
                Collections.indexOfSubList(features, new Category(each.column(), each.levels()).features()), each));
        List<ColumnCoding> columns = new ArrayList<>();
        for (int j = 0;
                j < features.size();
                j += columns.get(columns.size() - 1).width()) {
            Levels levels = byStart.get(j);
            columns.add(levels == null ? new NumberCoding(features.get(j), 1, Double.NaN, 0) : levels.toCoding());
        }
        return new Coding(columns, Missing.DROP);
    }
}
