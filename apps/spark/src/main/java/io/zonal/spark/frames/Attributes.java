package io.zonal.spark.frames;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructField;
import scala.jdk.javaapi.OptionConverters;

/** What Spark ML's metadata says about a column, or about the entries of a vector. */
public final class Attributes {
    private Attributes() {}

    /** Returns the attribute of a column that is no vector. */
    static Attribute of(StructField column) {
        return Schemas.isNumber(column) ? Attribute.fromStructField(column) : NumericAttribute.defaultAttr();
    }

    /** Returns whether its numbers stand for levels without an order. Those of buckets have one. */
    static boolean isCategory(Attribute attribute) {
        return attribute instanceof NominalAttribute nominal
                && !nominal.isOrdinal().contains(true);
    }

    /** Returns the levels that 0, 1, ... stand for, if they are known. */
    static List<String> levels(Attribute attribute) {
        return attribute instanceof NominalAttribute nominal && nominal.values().isDefined()
                ? List.of(nominal.values().get())
                : List.of();
    }

    /** Returns the number of classes of a label, if it is known. */
    static Optional<Integer> classCount(Attribute attribute) {
        if (attribute instanceof NominalAttribute nominal) {
            return OptionConverters.toJava(nominal.getNumValues()).map(Integer.class::cast);
        }
        return attribute.isNominal() ? Optional.of(2) : Optional.empty();
    }

    /** Returns a vector's size, or -1. */
    public static int size(StructField vector) {
        return AttributeGroup.fromStructField(vector).size();
    }

    /** Runs a job for the size of the first vector in a column. */
    public static int sizeInFirstRow(Dataset<?> frame, StructField vector) {
        return frame.select(Schemas.column(vector.name()).as("vector")).na().drop().takeAsList(1).stream()
                .mapToInt(row -> row.<Vector>getAs(0).size())
                .findFirst()
                .orElse(0);
    }

    /** Returns the attributes of a vector's entries, if it has any. */
    static List<Attribute> entries(StructField vector) {
        return OptionConverters.toJava(AttributeGroup.fromStructField(vector).attributes())
                .map(List::of)
                .orElse(List.of());
    }

    /** Returns the names that a vector's entries have. */
    static List<String> names(StructField vector) {
        return entries(vector).stream()
                .flatMap(entry -> OptionConverters.toJava(entry.name()).stream())
                .toList();
    }

    /** Returns what the names of unnamed entries begin with. */
    static String prefix(StructField vector, boolean isOnlyInput) {
        return isOnlyInput ? "x" : vector.name() + ".";
    }

    /** Returns a name for each entry of a vector: its own, or a prefix and its number. */
    static List<String> namesOrNumbers(StructField vector, int size, String prefix) {
        List<Attribute> entries = entries(vector);
        return IntStream.range(0, size)
                .mapToObj(j -> j < entries.size() && entries.get(j).name().isDefined()
                        ? entries.get(j).name().get()
                        : prefix + (j + 1))
                .toList();
    }

    /** Returns a vector's column, with these names for its entries. */
    static StructField withNames(StructField vector, List<String> names) {
        List<Attribute> entries = entries(vector);
        return new AttributeGroup(
                        vector.name(),
                        IntStream.range(0, names.size())
                                .mapToObj(j -> (j < entries.size() ? entries.get(j) : NumericAttribute.defaultAttr())
                                        .withName(names.get(j)))
                                .toArray(Attribute[]::new))
                .toStructField();
    }
}
