package io.zonal.spark;

import io.zonal.spark.frames.Label;
import io.zonal.spark.frames.Schemas;
import io.zonal.spark.frames.StageColumns;
import io.zonal.tables.Roles;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds the columns that an estimator's parameters name. */
final class NamedColumns {
    private NamedColumns() {}

    static StageColumns of(ZonalFitParams stage, StructType schema) {
        Optional<StructField> group =
                column(stage, stage.groupCol(), schema, StageColumns::isAtomic, "numbers, text or dates");
        Optional<StructField> time = column(stage, stage.timeCol(), schema, StageColumns::isAtomic, "numbers or dates");
        Optional<StructField> weight = column(stage, stage.weightCol(), schema, Schemas::isNumber, "numbers");
        Optional<StructField> count = column(stage, stage.countCol(), schema, Schemas::isNumber, "numbers");
        Optional<StructField> exposure = column(stage, stage.exposureCol(), schema, Schemas::isNumber, "numbers");
        Optional<StructField> offset = column(stage, stage.offsetCol(), schema, Schemas::isNumber, "numbers");
        List<StructField> others = Stream.of(group, time, weight, count, exposure, offset)
                .flatMap(Optional::stream)
                .toList();
        List<StructField> inputs = Arrays.stream(stage.getInputCols())
                .map(name -> Schemas.require(
                        Schemas.field(schema, name),
                        input -> StageColumns.isAtomic(input) || Schemas.isVector(input),
                        "numbers, text, booleans, dates or vectors"))
                .toList();
        StructField labels = Schemas.require(
                Schemas.field(schema, stage.getLabelCol()), Schemas::isPlain, "numbers, text or booleans");

        Roles roles = Roles.defaults().withTarget(labels.name()).withMissingValues(List.of(stage.getNaValues()));
        roles = group.map(StructField::name).map(roles::withGroup).orElse(roles);
        roles = time.map(StructField::name).map(roles::withTime).orElse(roles);
        roles = weight.map(StructField::name).map(roles::withWeights).orElse(roles);
        roles = count.map(StructField::name).map(roles::withCounts).orElse(roles);
        roles = exposure.map(StructField::name).map(roles::withExposure).orElse(roles);
        roles = offset.map(StructField::name).map(roles::withOffset).orElse(roles);
        boolean isDeclaredClasses = Set.of("binomial", "multinomial").contains(stage.getFamily());
        return new StageColumns(inputs, labels, Label.of(labels, isDeclaredClasses), others, roles);
    }

    /** As elsewhere in Spark ML, an empty name is none. */
    private static Optional<StructField> column(
            Params stage, Param<String> param, StructType schema, Predicate<StructField> fits, String description) {
        return Optional.of(stage.getOrDefault(param))
                .filter(name -> !name.isEmpty())
                .map(name -> Schemas.require(Schemas.field(schema, name), fits, description));
    }
}
