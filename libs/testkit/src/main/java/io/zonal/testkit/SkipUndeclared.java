package io.zonal.testkit;

import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import org.opentest4j.TestAbortedException;

/** Reports a clause that does not apply to the plugin as skipped. A failed assumption would not do: jqwik fails a property without tries. */
final class SkipUndeclared implements AroundPropertyHook {
    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
        PropertyExecutionResult result = property.execute();
        if (result.status() != PropertyExecutionResult.Status.SUCCESSFUL
                || !(context.testInstance() instanceof PluginContract<?> contract)) {
            return result;
        }
        return contract.undeclared()
                .map(what -> result.mapTo(
                        PropertyExecutionResult.Status.ABORTED,
                        new TestAbortedException("the plugin does not declare " + what)))
                .orElse(result);
    }
}
