package io.zonal.model.format;

import com.google.common.primitives.Doubles;
import io.zonal.model.Calibration;
import io.zonal.model.ErrorScale;
import io.zonal.model.FittedModel;
import io.zonal.model.Forecaster;
import io.zonal.model.IndexModel;
import io.zonal.model.Provenance;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.LevelCoding;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything in a model, as format 4 has it. The names of the components are its keys. */
record StoredModel(
        Provenance provenance,
        String target,
        List<String> classes,
        List<String> features,
        List<List<Double>> directions,
        StoredCoding coding,
        StoredIndexModel model,
        @Nullable Errors calibration,
        @Nullable Double heldOut,
        StoredFacts facts) {
    /** A {@link Calibration}, and its {@link ErrorScale}. */
    record Errors(
            List<Double> scores,
            List<Double> limits,
            @Nullable StoredIndexModel noise,
            List<ErrorScale.Doubt> doubts) {}

    static StoredModel of(FittedModel fitted, Forecaster.OfIndices predictor) {
        FittedModel.Description description = fitted.description();
        Optional<ErrorScale> scale = predictor.scale();
        return new StoredModel(
                description.provenance(),
                description.target(),
                description.classes(),
                fitted.coding().features(),
                NestedLists.lists(description.directions()),
                StoredCoding.of(fitted.coding()),
                StoredIndexModel.of(predictor.model()),
                fitted.calibration()
                        .map(known -> new Errors(
                                Doubles.asList(known.scores().row(0)),
                                Doubles.asList(known.limits().ends().row(0)),
                                scale.flatMap(ErrorScale::noise)
                                        .map(StoredIndexModel::of)
                                        .orElse(null),
                                scale.map(ErrorScale::doubts).orElse(List.of())))
                        .orElse(null),
                description.heldOut().stream().boxed().findFirst().orElse(null),
                StoredFacts.of(fitted.facts().orElseThrow()));
    }

    FittedModel toModel() {
        Coding columns = coding.toCoding();
        if (!columns.features().equals(features)) {
            throw new IllegalArgumentException("its features are not those of its coding");
        }
        List<Integer> slots = columns.columns().stream()
                .map(column ->
                        column instanceof LevelCoding levels ? levels.slots().size() : 0)
                .toList();
        IndexModel predictor = model.toModel(classes.size(), slots);
        int rank = predictor.indices().rank();
        List<Integer> ofNoise = Stream.concat(Collections.nCopies(1 + rank, 0).stream(), slots.stream())
                .toList();
        Optional<Errors> errors = Optional.ofNullable(calibration);
        return new FittedModel(
                new FittedModel.Description(
                        provenance,
                        target,
                        List.copyOf(classes),
                        NestedLists.matrix(directions, rank, features.size()),
                        heldOut == null ? OptionalDouble.empty() : OptionalDouble.of(heldOut)),
                columns,
                new Forecaster.OfIndices(
                        predictor,
                        errors.map(known -> new ErrorScale(
                                Optional.ofNullable(known.noise()).map(noise -> noise.toModel(0, ofNoise)),
                                known.doubts()))),
                errors.map(
                        known -> new Calibration(NestedLists.row(known.scores()), NestedLists.range(known.limits()))),
                Optional.of(facts.toFacts()));
    }
}
