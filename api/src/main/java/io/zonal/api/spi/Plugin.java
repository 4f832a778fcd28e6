package io.zonal.api.spi;

import java.util.List;

/**
 * What all providers share. A provider has a public constructor without arguments, and receives the core, or the
 * {@link Catalogue}, through a setter marked {@code @Inject}. It is shared by concurrent fits.
 *
 * @param <T> what it creates
 */
public interface Plugin<T> {
    /** Returns the name that users type; see {@link Spec#isName}. */
    String name();

    /** Returns what it does, in one line. */
    String summary();

    /** Returns its options. */
    default List<Option<?>> options() {
        return List.of();
    }

    /** Returns its traits. */
    default Traits traits() {
        return Traits.of();
    }

    /** Returns its traits under some options, if those change what it needs. */
    default Traits traits(Options options) {
        return traits();
    }

    /**
     * Creates an immutable instance.
     *
     * @throws io.zonal.api.BadInputException if the options contradict each other
     */
    T create(Options options);
}
