package io.zonal.api.spi;

import io.zonal.api.BadInputException;
import java.util.List;

/** The settings of a {@link Spec}, checked against what a plugin declares. */
public final class Options {
    private final Spec spec;

    private Options(Spec spec) {
        this.spec = spec;
    }

    /**
     * Checks a spec.
     *
     * @throws BadInputException if it sets an unknown option or a value out of range
     */
    public static Options of(Plugin<?> plugin, Spec spec) {
        List<String> known = plugin.options().stream().map(Option::name).toList();
        for (String key : spec.keys()) {
            if (!known.contains(key)) {
                throw new BadInputException("'" + plugin.name() + "' has no option '" + key + "'; "
                        + (known.isEmpty() ? "it takes none" : "its options are " + String.join(", ", known)));
            }
        }
        Options options = new Options(spec);
        plugin.options().forEach(options::get);
        return options;
    }

    /** Returns an option's value, or its default. */
    public <T> T get(Option<T> option) {
        String text = spec.value(option.name()).orElse(option.defaultText());
        return option.parse(text)
                .orElseThrow(() -> new BadInputException(
                        "option '" + option.name() + "' of '" + spec.name() + "' must be " + option.accepts()
                                + ", not '" + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + "'"));
    }
}
