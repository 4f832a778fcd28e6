package io.zonal.runner.plugins;

import com.google.common.base.Throwables;
import java.security.CodeSource;
import java.util.List;

/** Says where a plugin came from and why it failed. */
final class Causes {
    private Causes() {}

    /** Returns a failure's message with its root cause. */
    static String of(Throwable failure) {
        List<Throwable> chain = Throwables.getCausalChain(failure);
        if (chain.size() > 1) {
            return failure.getMessage() + " (" + chain.get(chain.size() - 1) + ")";
        }
        return failure instanceof LinkageError || failure.getMessage() == null
                ? failure.toString()
                : failure.getMessage();
    }

    /** Returns a class's name with its jar. */
    static String origin(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return source == null || source.getLocation() == null
                ? type.getName()
                : type.getName() + " in " + source.getLocation().getPath();
    }
}
