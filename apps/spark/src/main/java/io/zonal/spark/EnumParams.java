package io.zonal.spark;

import java.util.Arrays;
import java.util.Locale;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.param.Params;

/** Parameters whose values are the constants of an enum, in lower case. */
final class EnumParams {
    private EnumParams() {}

    static Param<String> param(Params stage, String name, String summary, Enum<?>[] values) {
        String[] words = Arrays.stream(values)
                .map(value -> value.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        return new Param<>(stage, name, summary + ": " + String.join(", ", words), ParamValidators.inArray(words));
    }

    static <E extends Enum<E>> E constant(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
    }
}
