package io.zonal.parquet;

import io.zonal.parquet.StoredColumn.Marks;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.parquet.format.KeyValue;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** What Arrow and pandas note in a footer, as Parquet has no type for it: categories, durations, time zones and the index. */
final class WriterNotes {
    /** In the order of Arrow's TimeUnit. */
    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS, ChronoUnit.NANOS);

    /** A message of Arrow follows a marker and its length. */
    private static final int PREFIX = 8;

    private final Set<String> categories = new HashSet<>();
    private final Set<String> index = new HashSet<>();
    private final Map<String, ChronoUnit> durations = new HashMap<>();
    private final Map<String, String> zones = new HashMap<>();
    private final List<String> ofFrame = new ArrayList<>();

    WriterNotes(List<KeyValue> entries) {
        for (KeyValue entry : entries) {
            if (entry.getKey().equals("pandas") && entry.isSetValue()) {
                readPandas(entry.getValue());
            } else if (entry.getKey().equals("ARROW:schema") && entry.isSetValue()) {
                readArrow(ByteBuffer.wrap(Base64.getDecoder().decode(entry.getValue())));
            }
        }
    }

    private void readArrow(ByteBuffer bytes) {
        bytes.order(ByteOrder.LITTLE_ENDIAN).position(bytes.getInt(0) == -1 ? PREFIX : Integer.BYTES);
        Schema schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
        for (int j = 0; j < schema.fieldsLength(); j++) {
            Field field = schema.fields(j);
            if (field.dictionary() != null) {
                categories.add(field.name());
            }
            if (field.typeType() == Type.Duration) {
                durations.put(field.name(), UNITS.get(((Duration) field.type(new Duration())).unit()));
            } else if (field.typeType() == Type.Timestamp) {
                Optional.ofNullable(((Timestamp) field.type(new Timestamp())).timezone())
                        .ifPresent(zone -> zones.put(field.name(), zone));
            }
        }
    }

    private void readPandas(String text) {
        Map<String, String> byPath = new HashMap<>();
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
            while (json.nextToken() != null) {
                if (json.currentToken().isScalarValue()) {
                    byPath.put(json.streamReadContext().pathAsPointer().toString(), json.getString());
                }
            }
        }
        for (int k = 0; byPath.containsKey("/index_columns/" + k); k++) {
            index.add(byPath.get("/index_columns/" + k));
        }
        for (int k = 0; byPath.containsKey("/columns/" + k + "/field_name"); k++) {
            String name = byPath.getOrDefault("/columns/" + k + "/field_name", "");
            ofFrame.add(name);
            if ("categorical".equals(byPath.get("/columns/" + k + "/pandas_type"))) {
                categories.add(name);
            }
        }
    }

    Marks of(String column) {
        return new Marks(
                categories.contains(column),
                Optional.ofNullable(durations.get(column)),
                Optional.ofNullable(zones.get(column)).flatMap(WriterNotes::zone));
    }

    /** A time in a zone that Java does not know stays in UTC. */
    private static Optional<ZoneId> zone(String name) {
        try {
            return Optional.of(ZoneId.of(name));
        } catch (DateTimeException unknown) {
            return Optional.empty();
        }
    }

    boolean isIndex(String column) {
        return index.contains(column);
    }

    /** Returns the columns of the data frame, among which are those that went into the names of folders. */
    List<String> ofFrame() {
        return ofFrame;
    }
}
