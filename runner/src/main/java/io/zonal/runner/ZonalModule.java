package io.zonal.runner;

import com.google.inject.Binder;
import com.google.inject.Injector;
import com.google.inject.Provider;
import com.google.inject.Scopes;

/**
 * Binds one {@link Zonal} in an application's own injector. Its plugins can then have the application's bindings
 * injected, too. The application closes it.
 */
public final class ZonalModule implements com.google.inject.Module {
    private final Zonal.Builder settings;

    /** Uses the default settings. */
    public ZonalModule() {
        this(Zonal.builder());
    }

    /** Uses the settings that a builder has when the instance is first needed. */
    public ZonalModule(Zonal.Builder settings) {
        this.settings = settings;
    }

    @Override
    public void configure(Binder binder) {
        Provider<Injector> application = binder.getProvider(Injector.class);
        Provider<Zonal> zonal = () -> new Zonal(settings, application.get()::createChildInjector);
        binder.bind(Zonal.class).toProvider(zonal).in(Scopes.SINGLETON);
    }
}
