package io.zonal.api.spi;

import java.util.List;

/** The plugins that were discovered. A plugin that builds on others has this injected. */
public interface Catalogue {
    /** The plugins of one kind. */
    interface Section<T> {
        /** Returns what they are called, such as {@code estimator}. */
        String kind();

        /** Returns all of them, sorted by name. */
        List<Plugin<T>> all();

        /**
         * Returns the one with a name.
         *
         * @throws io.zonal.api.BadInputException if there is none; the message lists the valid names
         */
        Plugin<T> named(String name);

        /** Creates what a spec describes. */
        default T create(Spec spec) {
            Plugin<T> plugin = named(spec.name());
            return plugin.create(Options.of(plugin, spec));
        }
    }

    /** Returns the estimators. */
    Section<Estimator> estimators();

    /** Returns the links. */
    Section<Link> links();

    /** Returns the input laws. */
    Section<InputLaw> inputLaws();

    /** Returns the transformations. */
    Section<Transformation> transformations();
}
