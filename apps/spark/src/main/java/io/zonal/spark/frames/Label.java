package io.zonal.spark.frames;

import java.util.List;
import java.util.Optional;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.sql.types.StructField;

/** What a stage predicts. */
public sealed interface Label {
    /** A number. */
    record Numeric() implements Label {}

    /** One of some classes that are spelt as text. Before the fit, they are not known. */
    record Named(List<String> classes) implements Label {
        /** Describes the position of a class among them. */
        public Attribute attribute() {
            NominalAttribute any = NominalAttribute.defaultAttr();
            return classes.isEmpty() ? any : any.withValues(classes.toArray(String[]::new));
        }
    }

    /** One of the classes 0, 1, ..., as with Spark's own classifiers. */
    record Indexed(Attribute attribute) implements Label {}

    /** Reads the column of labels. Its numbers are classes if its metadata or the user says so. */
    static Label of(StructField column, boolean isDeclaredClasses) {
        Attribute attribute = Attributes.of(column);
        if (Schemas.isText(column)) {
            return new Named(List.of());
        }
        return attribute.isNominal()
                ? new Indexed(attribute)
                : isDeclaredClasses ? new Indexed(NominalAttribute.defaultAttr()) : new Numeric();
    }

    /** Returns the length of a vector with an entry for each class, if it is known. */
    default Optional<Integer> classCount() {
        return this instanceof Named named
                ? Attributes.classCount(named.attribute())
                : this instanceof Indexed indexed ? Attributes.classCount(indexed.attribute()) : Optional.empty();
    }
}
