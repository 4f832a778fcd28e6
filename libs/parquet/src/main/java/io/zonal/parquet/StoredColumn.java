package io.zonal.parquet;

import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/** A column of the top level, and what its stored values mean. */
final class StoredColumn {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int MOST_DECIMALS = 1000;

    private final SchemaElement element;
    private final int chunk;
    private final LogicalType logical;
    private final Marks marks;
    private final Meaning meaning;

    /** What its writer noted beside its type: the unit of a duration, or the zone of a time stamp. */
    record Marks(boolean isCategory, Optional<ChronoUnit> duration, Optional<ZoneId> zone) {}

    private enum Meaning {
        TRUTH(Field.Type.BOOLEAN),
        NUMBER(Field.Type.NUMBER),
        UNSIGNED(Field.Type.NUMBER),
        DECIMAL(Field.Type.NUMBER),
        DURATION(Field.Type.NUMBER),
        TEXT(Field.Type.TEXT),
        IDENTIFIER(Field.Type.TEXT),
        NOTHING(Field.Type.TEXT),
        DAY(Field.Type.DATE),
        CLOCK(Field.Type.DATE),
        MOMENT(Field.Type.DATE),
        OTHER(Field.Type.OTHER);

        final Field.Type type;

        Meaning(Field.Type type) {
            this.type = type;
        }
    }

    /** Takes the position of its chunk in a row group. */
    StoredColumn(SchemaElement element, int chunk, Marks marks) {
        this.marks = marks;
        this.element = element;
        this.chunk = chunk;
        this.logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        this.meaning = meaningOf();
    }

    /** Older writers give a converted type, newer ones a logical type too, and some types have only the latter. */
    private Meaning meaningOf() {
        if (!element.isSetType()
                || element.getNum_children() > 0
                || element.getRepetition_type() == FieldRepetitionType.REPEATED) {
            return Meaning.OTHER;
        }
        if (logical.isSetUNKNOWN()) {
            return Meaning.NOTHING;
        }
        String converted =
                element.isSetConverted_type() ? element.getConverted_type().name() : "";
        if (logical.isSetDECIMAL() || converted.equals("DECIMAL")) {
            return scale() >= 0 && scale() <= MOST_DECIMALS ? Meaning.DECIMAL : Meaning.OTHER;
        }
        return switch (element.getType()) {
            case BOOLEAN -> Meaning.TRUTH;
            case FLOAT, DOUBLE -> Meaning.NUMBER;
            case INT96 -> Meaning.MOMENT;
            case INT32, INT64 -> meaningOfInteger(converted);
            case BYTE_ARRAY -> List.of("", "UTF8", "ENUM").contains(converted) ? Meaning.TEXT : Meaning.OTHER;
            case FIXED_LEN_BYTE_ARRAY -> logical.isSetUUID() ? Meaning.IDENTIFIER : Meaning.OTHER;
        };
    }

    private Meaning meaningOfInteger(String converted) {
        if (marks.duration().isPresent()) {
            return Meaning.DURATION;
        }
        if (logical.isSetDATE() || converted.equals("DATE")) {
            return Meaning.DAY;
        }
        if (logical.isSetTIMESTAMP() || converted.startsWith("TIMESTAMP")) {
            return Meaning.MOMENT;
        }
        if (logical.isSetTIME() || converted.startsWith("TIME")) {
            return Meaning.CLOCK;
        }
        return converted.startsWith("UINT")
                        || (logical.isSetINTEGER() && !logical.getINTEGER().isIsSigned())
                ? Meaning.UNSIGNED
                : Meaning.NUMBER;
    }

    private int scale() {
        return logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : element.getScale();
    }

    String name() {
        return element.getName();
    }

    Field field() {
        return new Field(
                name(),
                marks.isCategory() && meaning != Meaning.OTHER && meaning != Meaning.TRUTH
                        ? Field.Type.CATEGORY
                        : meaning.type);
    }

    /** Returns what its values are, whether or not they are marked as levels. */
    Field.Type type() {
        return meaning.type;
    }

    /** Returns whether its writer could not tell its type, as it has only nulls. */
    boolean isUntyped() {
        return meaning == Meaning.NOTHING;
    }

    /** Returns its part of a row group, which must be of its name and type. */
    ColumnMetaData chunkIn(RowGroup group) {
        ColumnMetaData stored = group.getColumns().get(chunk).getMeta_data();
        if (stored.getType() != element.getType()
                || !stored.getPath_in_schema().equals(List.of(name()))
                || stored.getNum_values() != group.getNum_rows()) {
            throw Damage.of("the column " + Cells.quoted(name()) + " does not match its description");
        }
        return stored;
    }

    ColumnDescriptor descriptor() {
        boolean isOptional = element.getRepetition_type() != FieldRepetitionType.REQUIRED;
        PrimitiveType type = new PrimitiveType(
                isOptional ? Repetition.OPTIONAL : Repetition.REQUIRED,
                element.getType() == Type.BYTE_ARRAY
                        ? PrimitiveTypeName.BINARY
                        : PrimitiveTypeName.valueOf(element.getType().name()),
                element.getType_length(),
                name());
        return new ColumnDescriptor(new String[] {name()}, type, 0, isOptional ? 1 : 0);
    }

    /** Returns whether its text follows from its number. A long identifier has more digits than a double. */
    boolean isExactAsDouble() {
        return meaning == Meaning.DURATION || (meaning == Meaning.NUMBER && element.getType() != Type.INT64);
    }

    /** Returns the present value of a column of numbers. */
    double number(ColumnReader values) {
        if (meaning == Meaning.DURATION) {
            return integer(values)
                    / (1e9 / marks.duration().orElseThrow().getDuration().toNanos());
        }
        if (meaning != Meaning.NUMBER) {
            return exact(values).doubleValue();
        }
        return switch (element.getType()) {
            case DOUBLE -> values.getDouble();
            case FLOAT -> values.getFloat();
            default -> (double) integer(values);
        };
    }

    /** Returns the present value as text. Dates are as ISO 8601 has them. */
    String text(ColumnReader values) {
        return switch (meaning) {
            case TRUTH -> Boolean.toString(values.getBoolean());
            case NUMBER ->
                element.getType() == Type.INT64 ? Long.toString(values.getLong()) : Cells.textOf(number(values));
            case DURATION -> Cells.textOf(number(values));
            case IDENTIFIER -> identifier(values.getBinary().toByteBuffer());
            case UNSIGNED, DECIMAL -> exact(values).toPlainString();
            case TEXT -> values.getBinary().toStringUsingUTF8().strip();
            case DAY -> LocalDate.ofEpochDay(integer(values)).toString();
            case CLOCK -> LocalTime.MIDNIGHT.plus(integer(values), unit()).toString();
            case MOMENT -> spelt(moment(values));
            case NOTHING, OTHER -> "";
        };
    }

    private static String identifier(ByteBuffer bytes) {
        return new UUID(bytes.getLong(), bytes.getLong()).toString();
    }

    /** A local time has no zone. Any other is given in its own, so that it keeps its hour. */
    private String spelt(Instant moment) {
        return logical.isSetTIMESTAMP() && !logical.getTIMESTAMP().isIsAdjustedToUTC()
                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment.atOffset(ZoneOffset.UTC))
                : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                        moment.atZone(marks.zone().orElse(ZoneOffset.UTC)));
    }

    private long integer(ColumnReader values) {
        return element.getType() == Type.INT32 ? values.getInteger() : values.getLong();
    }

    private BigDecimal exact(ColumnReader values) {
        if (meaning == Meaning.UNSIGNED) {
            return new BigDecimal(
                    element.getType() == Type.INT32
                            ? Integer.toUnsignedString(values.getInteger())
                            : Long.toUnsignedString(values.getLong()));
        }
        return element.getType() == Type.INT32 || element.getType() == Type.INT64
                ? BigDecimal.valueOf(integer(values), scale())
                : new BigDecimal(new BigInteger(values.getBinary().getBytes()), scale());
    }

    /** Spark's 12 bytes are the nanoseconds of the day, and the Julian day. */
    private Instant moment(ColumnReader values) {
        if (element.getType() != Type.INT96) {
            return Instant.EPOCH.plus(integer(values), unit());
        }
        ByteBuffer bytes = ByteBuffer.wrap(values.getBinary().getBytes()).order(ByteOrder.LITTLE_ENDIAN);
        return Instant.EPOCH.plusNanos(bytes.getLong()).plus(bytes.getInt() - JULIAN_DAY_OF_1970, ChronoUnit.DAYS);
    }

    private ChronoUnit unit() {
        if (!logical.isSetTIMESTAMP() && !logical.isSetTIME()) {
            return element.getConverted_type().name().endsWith("MILLIS") ? ChronoUnit.MILLIS : ChronoUnit.MICROS;
        }
        TimeUnit unit = logical.isSetTIME()
                ? logical.getTIME().getUnit()
                : logical.getTIMESTAMP().getUnit();
        return unit.isSetMILLIS() ? ChronoUnit.MILLIS : unit.isSetMICROS() ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    }
}
