package io.zonal.runner.plugins;

import static org.assertj.core.api.Assertions.assertThatCode;

import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Transformation;
import io.zonal.runner.Zonal;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.InputLawContract;
import io.zonal.testkit.LinkContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.PluginContract;
import io.zonal.testkit.TransformationContract;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Disabled;
import net.jqwik.api.Example;
import net.jqwik.api.Group;
import net.jqwik.api.Property;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The contracts of the plugins that need a host, and of every link, input law and transformation. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group must be an inner class.
class BuiltInContractsTest {
    private static final Zonal ZONAL = Zonal.builder().threads(1).build();
    private static final Catalogue PLUGINS = ZONAL.plugins();
    private static final int D = 5;

    /** Runs each clause of each plugin's contract once. */
    private static <T> Stream<DynamicTest> clauses(
            Catalogue.Section<T> section, Function<Plugin<T>, PluginContract<T>> contractOf) {
        return section.all().stream().flatMap(plugin -> {
            PluginContract<T> contract = contractOf.apply(plugin);
            return Arrays.stream(contract.getClass().getMethods())
                    .filter(method ->
                            method.isAnnotationPresent(Property.class) || method.isAnnotationPresent(Example.class))
                    .map(method -> DynamicTest.dynamicTest(plugin.name() + " " + method.getName(), () -> {
                        Object[] seed = Collections.nCopies(method.getParameterCount(), 1L)
                                .toArray();
                        assertThatCode(() -> MethodHandles.lookup()
                                        .unreflect(method)
                                        .bindTo(contract)
                                        .invokeWithArguments(seed))
                                .as(plugin.name())
                                .doesNotThrowAnyException();
                    }));
        });
    }

    @TestFactory
    Stream<DynamicTest> links() {
        return clauses(PLUGINS.links(), plugin -> new LinkContract() {
            @Override
            protected Plugin<Link> provider() {
                return plugin;
            }

            @Override
            protected Link create(Spec spec) {
                return PLUGINS.links().create(spec);
            }

            @Override
            protected List<String> valuesOf(Option<?> option) {
                return switch (option.name()) {
                    case "first", "second", "link" -> List.of("relu");
                    case "y" -> List.of("g^2");
                    default -> option.examples();
                };
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> inputLaws() {
        return clauses(PLUGINS.inputLaws(), plugin -> new InputLawContract() {
            @Override
            protected Plugin<InputLaw> provider() {
                return plugin;
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> transformations() {
        KnownLink link = ZONAL.plan("phase-retrieval", "gaussian", D, 0).link();
        return clauses(PLUGINS.transformations(), plugin -> new TransformationContract() {
            @Override
            protected Plugin<Transformation> provider() {
                return plugin;
            }

            @Override
            protected Transformation create(Spec spec) {
                return PLUGINS.transformations().create(spec);
            }

            @Override
            protected Planted easyProblem(long seed) {
                return Planted.draw(link.link(), D, 2000, seed);
            }

            @Override
            protected Optional<KnownLink> knownLink() {
                return Optional.of(link);
            }

            @Override
            protected int degree() {
                return 2;
            }
        });
    }

    abstract static class Hosted extends EstimatorContract {
        @Override
        protected Plugin<Estimator> provider() {
            return PLUGINS.estimators().named(Spec.parse(spec()).name());
        }

        @Override
        protected Estimator create(Spec spec) {
            return PLUGINS.estimators().create(spec);
        }

        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(Planted.link(2, g -> g[0] * (1 + g[1])), 4, 150, seed);
        }
    }

    @Group
    class Auto extends Hosted {
        @Override
        protected String spec() {
            return "auto";
        }

        /** The rows are so few that a strict level finds nothing. */
        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw((g, radius, random) -> g[0] + 0.8 * random.nextGaussian(), 3, 70, seed);
        }
    }

    @Group
    class AutoAtRankTwo extends Hosted {
        @Override
        protected String spec() {
            return "auto";
        }

        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(Planted.link(2, g -> g[0] * (1 + g[1])), 5, 400, seed);
        }

        @Override
        @Example
        @Disabled("every level finds so strong a signal; the options are tried on the weak one above")
        public void heedsEveryOption() {
            super.heedsEveryOption();
        }
    }

    @Group
    class Leap extends Hosted {
        @Override
        protected String spec() {
            return "leap";
        }
    }

    @Group
    class Amp extends Hosted {
        private final KnownLink link =
                ZONAL.plan("phase-retrieval", "gaussian", 40, 0).link();

        @Override
        protected String spec() {
            return "amp";
        }

        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(link.link(), 40, 200, seed);
        }

        @Override
        protected Optional<KnownLink> knownLink() {
            return Optional.of(link);
        }
    }
}
