package io.zonal.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Spec;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Example;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;

/**
 * What every plugin must do. Extend the contract of its kind.
 *
 * @param <T> what the plugin creates
 */
@AddLifecycleHook(value = SkipUndeclared.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
public abstract class PluginContract<T> {
    /** jqwik makes an instance for each clause. */
    private Optional<String> undeclared = Optional.empty();

    PluginContract() {}

    /** Returns a new provider. */
    protected abstract Plugin<T> provider();

    /** Returns the spec under test; by default the provider's name alone. */
    protected String spec() {
        return provider().name();
    }

    /** Creates an instance. A plugin that needs the catalogue overrides this, and asks a host. */
    protected T create(Spec spec) {
        return TestCore.create(provider(), spec.toString());
    }

    /** Returns the values to try for an option. One that takes text or a spec needs its own. */
    protected List<String> valuesOf(Option<?> option) {
        return option.examples();
    }

    /** Returns all that a user could see of an instance, as a value that can be compared. */
    abstract Object behaviour(T instance);

    final T instance() {
        return create(Spec.parse(spec()));
    }

    /** Returns whether a clause applies. If not, it is reported as skipped. */
    final boolean applies(boolean isDeclared, String what) {
        undeclared = isDeclared ? Optional.empty() : Optional.of(what);
        return isDeclared;
    }

    final Optional<String> undeclared() {
        return undeclared;
    }

    /** Its name can be typed, and it says what it does in one line. */
    @Example
    public void describesItself() {
        assertThat(Spec.isName(provider().name()))
                .as("the name is lower-case words and hyphens")
                .isTrue();
        assertThat(provider().summary()).isNotBlank().hasLineCount(1);
        assertThat(provider().options().stream().map(Option::name)).doesNotHaveDuplicates();
    }

    /** No option is accepted and then ignored: some value changes the result, or is refused. */
    @Example
    public void heedsEveryOption() {
        Spec spec = Spec.parse(spec());
        Object usual = behaviour(create(spec));
        for (Option<?> option : provider().options()) {
            List<String> values = valuesOf(option);
            assertThat(values.stream().anyMatch(value -> differs(spec.with(option.name(), value), usual)))
                    .as("one of %s for '%s' changes the result, or is refused", values, option.name())
                    .isTrue();
        }
    }

    private boolean differs(Spec spec, Object usual) {
        try {
            return !behaviour(create(spec)).equals(usual);
        } catch (BadInputException refused) {
            return true;
        }
    }
}
