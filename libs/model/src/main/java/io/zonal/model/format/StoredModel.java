package io.zonal.model.format;

import io.zonal.model.BumpModel;
import io.zonal.model.FittedModel;
import io.zonal.model.Forecaster;
import io.zonal.model.PenalisedModel;
import io.zonal.model.Provenance;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Everything in a model, as its file has it. The names of the components are the keys of the format.
 *
 * @param coding absent in format 1, whose inputs are its features
 * @param projection the directions as loadings of the inputs; absent in format 1
 * @param link the predictor of a model that was first saved in format 1
 * @param predictor that of any other
 * @param calibration absent before format 3
 */
record StoredModel(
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
        @Nullable StoredCalibration calibration,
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

    static StoredModel of(FittedModel model) {
        FittedModel.Description description = model.description();
        return new StoredModel(
                description.provenance(),
                description.target(),
                description.classes(),
                model.coding().features(),
                model.coding().categories().stream()
                        .map(category -> new Levels(category.column(), category.levels()))
                        .toList(),
                NestedLists.lists(description.directions()),
                StoredCoding.of(model.coding()),
                NestedLists.lists(model.projection()),
                model.predictor() instanceof BumpModel bumps ? StoredLink.of(bumps) : null,
                model.predictor() instanceof PenalisedModel penalised ? StoredPredictor.of(penalised) : null,
                model.calibration().map(StoredCalibration::of).orElse(null),
                description.heldOut().stream().boxed().findFirst().orElse(null));
    }

    FittedModel toModel() {
        Coding columns = coding == null ? codingOfFormatOne() : coding.toCoding();
        if (!columns.features().equals(features)) {
            throw new IllegalArgumentException("its features are not those of its coding");
        }
        int rank = directions.size();
        Forecaster forecaster = forecaster(columns.width());
        return new FittedModel(
                new FittedModel.Description(
                        provenance,
                        target,
                        List.copyOf(classes),
                        NestedLists.matrix(directions, rank, features.size()),
                        heldOut == null ? OptionalDouble.empty() : OptionalDouble.of(heldOut)),
                columns,
                NestedLists.matrix(Objects.requireNonNullElse(projection, directions), rank, columns.width()),
                forecaster,
                Optional.ofNullable(calibration).map(stored -> stored.toCalibration(forecaster)));
    }

    private Forecaster forecaster(int inputs) {
        if (predictor != null) {
            return predictor.toPredictor(inputs, classes.size());
        }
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
