package io.zonal.spark.frames;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;

/**
 * A value that may leave its JVM. It goes by Java's serialization, whatever {@code spark.serializer} says: Kryo cannot
 * build records or immutable collections, of which any plugin's accumulator may consist.
 */
@DefaultSerializer(JavaSerializer.class)
public record Shipped<T>(T value) implements Serializable {}
