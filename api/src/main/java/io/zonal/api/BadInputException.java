package io.zonal.api;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A fault in what the user gave or asked for. Its message names the cause and can be shown as it is. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final @Nullable Setting setting;

    /** Reports a fault. */
    public BadInputException(String message) {
        super(message);
        this.setting = null;
    }

    /** Reports a fault that surfaced as another exception. */
    public BadInputException(String message, Throwable cause) {
        this(message, cause, null);
    }

    private BadInputException(String message, @Nullable Throwable cause, @Nullable Setting setting) {
        super(message, cause);
        this.setting = setting;
    }

    /** Returns the same fault, with the setting that would mend it. */
    public BadInputException mendedBy(Setting remedy) {
        return new BadInputException(String.valueOf(getMessage()), getCause(), remedy);
    }

    /** Returns the setting that would mend it, if there is one. */
    public Optional<Setting> setting() {
        return Optional.ofNullable(setting);
    }

    /** Refuses a task that needs more memory than this JVM can spare for it. */
    public static BadInputException tooLarge(String task, double bytesNeeded, double bytesFree) {
        return new BadInputException(task + " needs about " + size(bytesNeeded) + " of memory, but only "
                + size(bytesFree) + " of the "
                + size((double) Runtime.getRuntime().maxMemory())
                + " heap is free for it; ask for less, or raise the heap with -Xmx");
    }

    private static String size(double bytes) {
        String[] units = {"bytes", "kB", "MB", "GB", "TB", "PB"};
        int unit = Math.min(units.length - 1, (int) (Math.log10(Math.max(1, bytes)) / 3));
        return String.format(Locale.ROOT, "%.3g %s", bytes / Math.pow(1000, unit), units[unit]);
    }
}
