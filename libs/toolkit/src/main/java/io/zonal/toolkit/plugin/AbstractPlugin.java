package io.zonal.toolkit.plugin;

import io.zonal.api.spi.Option;
import io.zonal.api.spi.Plugin;
import java.util.List;

/**
 * A provider whose name, summary and options are fixed.
 *
 * @param <T> what it creates
 */
public abstract class AbstractPlugin<T> implements Plugin<T> {
    private final String name;
    private final String summary;
    private final List<Option<?>> options;

    /** Describes the provider. */
    protected AbstractPlugin(String name, String summary, Option<?>... options) {
        this.name = name;
        this.summary = summary;
        this.options = List.of(options);
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final String summary() {
        return summary;
    }

    @Override
    public final List<Option<?>> options() {
        return options;
    }
}
