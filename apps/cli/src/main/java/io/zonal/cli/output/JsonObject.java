package io.zonal.cli.output;

import io.zonal.api.Matrix;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** The members of a JSON object that is being written. */
public final class JsonObject {
    private final JsonGenerator json;

    private JsonObject(JsonGenerator json) {
        this.json = json;
    }

    /** Writes one object on one line, leaving the writer open. */
    public static void write(Writer writer, Consumer<JsonObject> members) {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), writer)) {
            new JsonObject(json).enclose(members);
            json.writeRaw('\n');
        }
    }

    /** Adds a string. */
    public JsonObject text(String key, String value) {
        json.writeStringProperty(key, value);
        return this;
    }

    /** Adds true or false. */
    public JsonObject flag(String key, boolean value) {
        json.writeBooleanProperty(key, value);
        return this;
    }

    /** Adds a whole number. */
    public JsonObject number(String key, long value) {
        json.writeNumberProperty(key, value);
        return this;
    }

    /** Adds a whole number, or null. */
    public JsonObject number(String key, OptionalInt value) {
        value.ifPresentOrElse(present -> json.writeNumberProperty(key, present), () -> json.writeNullProperty(key));
        return this;
    }

    /** Adds a number; JSON has none for infinity or NaN, which become null. */
    public JsonObject number(String key, double value) {
        json.writeName(key);
        writeNumber(value);
        return this;
    }

    /** Adds an array of strings. */
    public JsonObject texts(String key, List<String> values) {
        return array(key, values, json::writeString);
    }

    /** Adds an array of whole numbers. */
    public JsonObject wholeNumbers(String key, List<Long> values) {
        return array(key, values, value -> json.writeNumber(value.longValue()));
    }

    /** Adds an array of numbers. */
    public JsonObject numbers(String key, double[] values) {
        json.writeName(key);
        writeNumbers(values);
        return this;
    }

    /** Adds an array of arrays of numbers. */
    public JsonObject rows(String key, Matrix matrix) {
        return array(key, List.of(matrix.toArray()), this::writeNumbers);
    }

    /** Adds an object. */
    public JsonObject object(String key, Consumer<JsonObject> members) {
        json.writeName(key);
        enclose(members);
        return this;
    }

    /** Adds an array with one object for each item. */
    public <T> JsonObject objects(String key, List<T> items, BiConsumer<JsonObject, T> members) {
        return array(key, items, item -> enclose(object -> members.accept(object, item)));
    }

    private <T> JsonObject array(String key, List<T> items, Consumer<T> write) {
        json.writeArrayPropertyStart(key);
        items.forEach(write);
        json.writeEndArray();
        return this;
    }

    private void enclose(Consumer<JsonObject> members) {
        json.writeStartObject();
        members.accept(this);
        json.writeEndObject();
    }

    private void writeNumbers(double[] values) {
        json.writeStartArray();
        Arrays.stream(values).forEachOrdered(this::writeNumber);
        json.writeEndArray();
    }

    private void writeNumber(double value) {
        if (Double.isFinite(value)) {
            json.writeNumber(value);
        } else {
            json.writeNull();
        }
    }
}
