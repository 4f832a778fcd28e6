package io.zonal.model.format;

import com.google.common.primitives.Primitives;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the records of the format into {@link JsonTrees}, and back. The names of their components are the keys. */
final class RecordTrees {
    private RecordTrees() {}

    static @Nullable Object toTree(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(RecordTrees::toTree).toList();
        }
        if (!(value instanceof Record)) {
            return value;
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        try {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                members.put(component.getName(), toTree(component.getAccessor().invoke(value)));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return members;
    }

    /** Refuses a missing key or a value of another type as an illegal argument. */
    static <R> R toRecord(Map<String, @Nullable Object> members, Class<R> type) {
        RecordComponent[] components = type.getRecordComponents();
        @Nullable Object[] values = new Object[components.length];
        for (int k = 0; k < values.length; k++) {
            String key = components[k].getName();
            if (!members.containsKey(key)) {
                throw new IllegalArgumentException("it lacks '" + key + "'");
            }
            values[k] = toValue(members.get(key), components[k].getGenericType(), key);
        }
        try {
            return type.getDeclaredConstructor(Arrays.stream(components)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static @Nullable Object toValue(@Nullable Object tree, Type type, String key) {
        if (tree instanceof List<?> items && type instanceof ParameterizedType list) {
            Type ofItems = list.getActualTypeArguments()[0];
            return items.stream().map(item -> toValue(item, ofItems, key)).toList();
        }
        Class<?> wanted = type instanceof Class<?> plain ? Primitives.wrap(plain) : List.class;
        if (tree instanceof Map && wanted.isRecord()) {
            return toRecord(JsonTrees.members(tree), wanted);
        }
        Object value = tree instanceof Number number ? converted(number, wanted) : tree;
        if (value != null && !wanted.isInstance(value)) {
            throw new IllegalArgumentException("'" + key + "' has the wrong type");
        }
        return value;
    }

    private static Number converted(Number number, Class<?> wanted) {
        if (wanted == Double.class) {
            return number.doubleValue();
        }
        if (wanted == Long.class) {
            return number.longValue();
        }
        return number.intValue();
    }
}
