package io.zonal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.spi.ToolProvider;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Builds an estimator against the api alone, and runs it in a separate JVM, as a user would. */
@Tag("slow")
class PluginJarIT {
    private static final Path BUILD = Path.of(System.getProperty("zonal.test.build"));
    private static final String DESCRIPTOR = """
            module example.mean {
                requires io.zonal.api;
                opens example;
                provides io.zonal.api.spi.EstimatorProvider with example.Mean;
            }
            """;
    private static final String PROVIDER = """
            package example;
            import io.zonal.api.*;
            import io.zonal.api.core.*;
            import io.zonal.api.data.*;
            import io.zonal.api.spi.*;
            public class Mean implements EstimatorProvider {
                private Core core;
                @jakarta.inject.Inject public void setCore(Core core) { this.core = core; }
                public String name() { return "NAME"; }
                public String summary() { return "the mean of y z"; }
                public Estimator create(Options options) {
                    return problem -> Estimate.of(Subspace.spanning(problem.samples().accumulate(
                            Reducer.summing(problem.samples().dimension(), (sums, block, kernels) -> {
                                double[] y = new double[block.rows()];
                                java.util.Arrays.setAll(y, row -> block.label(row, 0));
                                kernels.addFirstMoment(block, y, sums);
                            })))).withNote("injected " + core.backend());
                }
            }
            """;

    /** Knows that one column holds the signal: it takes the one whose bins explain most of the label. */
    private static final String CANDIDATE = """
            package example;
            import io.zonal.api.*;
            import io.zonal.api.data.*;
            import io.zonal.api.spi.*;
            public class Mean implements EstimatorProvider {
                public String name() { return "NAME"; }
                public String summary() { return "the best single column"; }
                public Traits traits() { return Traits.of(Trait.AUTO_CANDIDATE).upToRank(1); }
                public Estimator create(Options options) {
                    return problem -> {
                        Subsample rows = problem.samples().subsample(1000, problem.seed());
                        Matrix x = rows.inputs();
                        double[] y = rows.labels().column(0);
                        double[] explained = new double[x.columns()];
                        int best = 0;
                        for (int j = 0; j < x.columns(); j++) {
                            double[] sums = new double[12];
                            double[] counts = new double[12];
                            for (int i = 0; i < y.length; i++) {
                                int bin = (int) Math.max(0, Math.min(11, 6 + 3 * x.get(i, j)));
                                sums[bin] += y[i];
                                counts[bin]++;
                            }
                            for (int bin = 0; bin < 12; bin++) {
                                explained[j] += sums[bin] * sums[bin] / Math.max(1, counts[bin]);
                            }
                            best = explained[j] > explained[best] ? j : best;
                        }
                        return Estimate.of(Subspace.spanning(Matrix.identity(x.columns()).row(best)));
                    };
                }
            }
            """;

    /** Knows the same, and keeps only the largest loading of its start. */
    private static final String REFINER = """
            package example;
            import io.zonal.api.*;
            import io.zonal.api.spi.*;
            public class Mean implements EstimatorProvider {
                public String name() { return "NAME"; }
                public String summary() { return "the largest loading alone"; }
                public Traits traits() {
                    return Traits.of(Trait.AUTO_CANDIDATE, Trait.REFINER, Trait.NEEDS_START).upToRank(1);
                }
                public Estimator create(Options options) {
                    return problem -> {
                        double[] w = problem.start().orElseThrow().direction(0);
                        int best = 0;
                        for (int j = 0; j < w.length; j++) {
                            best = Math.abs(w[j]) > Math.abs(w[best]) ? j : best;
                        }
                        return Estimate.of(Subspace.spanning(Matrix.identity(w.length).row(best)));
                    };
                }
            }
            """;

    private static final int SIGNAL_COLUMN = 7;

    /** Too few for the built-in candidates that would find one column themselves. */
    private static final int FEW_COLUMNS = 19;

    enum Way {
        MODULE_PATH,
        CLASS_PATH
    }

    @TempDir
    Path folder;

    private static List<String> dependencies() throws IOException {
        return List.of(Files.readString(BUILD.resolve("dependencies.path")).split(File.pathSeparator, -1));
    }

    private static void tool(String name, Object... arguments) {
        assertThat(ToolProvider.findFirst(name)
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new)))
                .isZero();
    }

    private Path buildJar(String name) throws IOException {
        return buildJar(name, PROVIDER);
    }

    private Path buildJar(String name, String source) throws IOException {
        Path classes = folder.resolve("classes");
        String api = dependencies().stream()
                .filter(jar -> jar.contains("zonal-api") || jar.contains("jakarta.inject"))
                .collect(joining(File.pathSeparator));
        tool(
                "javac",
                "--module-path",
                api,
                "-d",
                classes,
                Files.writeString(folder.resolve("module-info.java"), DESCRIPTOR),
                Files.writeString(folder.resolve("Mean.java"), source.replace("NAME", name)));
        Files.writeString(
                Files.createDirectories(classes.resolve("META-INF/services"))
                        .resolve("io.zonal.api.spi.EstimatorProvider"),
                "example.Mean");
        Path jar = Files.createDirectories(folder.resolve("plugins")).resolve("mean.jar");
        tool("jar", "--create", "--file", jar, "-C", classes, ".");
        return jar;
    }

    private Run fit(Way way, List<Path> extraJars, Object... flags) throws IOException, InterruptedException {
        Path table = Files.writeString(folder.resolve("rows.csv"), "a,b,y\n1,0,3\n-1,0,-3\n0,1,4\n0,-1,-4\n");
        String path = Stream.of(List.of(BUILD.resolve("zonal-cli.jar")), dependencies(), extraJars)
                .flatMap(List::stream)
                .map(String::valueOf)
                .collect(joining(File.pathSeparator));
        List<String> command = Stream.of(
                        List.of(Path.of(System.getProperty("java.home"), "bin", "java")),
                        List.of("--add-modules", "jdk.incubator.vector"),
                        way == Way.MODULE_PATH
                                ? List.of("-p", path, "-m", "io.zonal.cli/io.zonal.cli.Main")
                                : List.of("-cp", path, "io.zonal.cli.Main"),
                        List.of("fit", table, "--estimator", "mean", "--json"),
                        List.of(flags))
                .flatMap(List::stream)
                .map(String::valueOf)
                .toList();
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        int exit = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        return new Run(
                exit,
                Files.readString(out),
                Files.readString(err).replaceFirst("WARNING: Using incubator modules.*\\R", ""));
    }

    @ParameterizedTest
    @EnumSource
    void theSameJarRunsOnThePathAndFromAFolder(Way way) throws IOException, InterruptedException {
        Path jar = buildJar("mean");
        for (Run run : List.of(
                fit(way, List.of(jar)),
                fit(way, List.of(), "--plugins", jar.getParent()),
                fit(way, List.of(), "--plugins", jar))) {
            assertThat(run.direction()).containsExactly(new double[] {0.6, 0.8}, within(1e-6));
            assertThat(run.json().get("notes").get(0).asString())
                    .isEqualTo("injected " + run.json().get("backend").asString());
        }
    }

    @Test
    void theContextClassLoaderAddsItsPluginsUnlessItHasNoZonal() throws IOException {
        URL[] jars = {buildJar("mean").toUri().toURL()};
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        for (boolean seesZonal : new boolean[] {true, false}) {
            try (URLClassLoader context = new URLClassLoader(jars, seesZonal ? before : null)) {
                Thread.currentThread().setContextClassLoader(context);
                String listed = Run.of("plugins").out();
                assertThat(listed).contains("unfolding");
                assertThat(listed.contains("the mean of y z")).isEqualTo(seesZonal);
            } finally {
                Thread.currentThread().setContextClassLoader(before);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDuplicateNameNamesBothJars(Way way) throws IOException, InterruptedException {
        fit(way, List.of(), "--plugins", buildJar("spectral").getParent())
                .assertRefused("two estimators are named 'spectral'", "mean.jar", "zonal-estimators-spectral");
    }

    @ParameterizedTest
    @EnumSource
    void aBrokenJarIsNamed(Way way) throws IOException, InterruptedException {
        Path jar = buildJar("mean");
        Files.writeString(folder.resolve("classes/example/Mean.class"), "not a class");
        tool("jar", "--create", "--file", jar, "-C", folder.resolve("classes"), ".");
        fit(way, List.of(), "--plugins", jar.getParent()).assertRefused("cannot load a plugin", "example");
        Files.writeString(jar, "not a jar");
        fit(way, List.of(), "--plugins", jar.getParent()).assertRefused("mean.jar is not a readable jar");
    }

    /** Writes Gaussian rows whose target is a noisy function of one column. */
    private Path sparseTable(int columns, int rows, DoubleUnaryOperator link, double noise) throws IOException {
        RandomGenerator random = new SplittableRandom(1);
        StringBuilder text = new StringBuilder();
        IntStream.range(0, columns).forEach(j -> text.append("x").append(j).append(","));
        text.append("y\n");
        for (int i = 0; i < rows; i++) {
            double[] x =
                    DoubleStream.generate(random::nextGaussian).limit(columns).toArray();
            Arrays.stream(x).forEach(value -> text.append(value).append(","));
            text.append(link.applyAsDouble(x[SIGNAL_COLUMN]) + noise * random.nextGaussian())
                    .append("\n");
        }
        return Files.writeString(folder.resolve("sparse.csv"), text);
    }

    /** Runs auto without the jar and with it, and returns the name of the winner with it. */
    private static String winnerWith(Path jar, Path table) {
        JsonNode without = Run.of("fit", table, "--whiten", "off", "--curves", "off", "--rank", 1, "--json")
                .json();
        assertThat(Math.abs(without.get("directions").get(0).get(SIGNAL_COLUMN).asDouble()))
                .as("the loading that the built-in plugins reach")
                .isLessThan(0.97);
        Run run = Run.of("fit", table, "--whiten", "off", "--curves", "off", "--plugins", jar.getParent(), "--json");
        assertThat(run.json().get("rank").asInt()).isOne();
        assertThat(Math.abs(run.direction()[SIGNAL_COLUMN])).isGreaterThan(0.99);
        return run.json()
                .get("candidates")
                .valueStream()
                .filter(candidate -> candidate.get("role").asString().equals("chosen"))
                .findFirst()
                .orElseThrow()
                .get("estimator")
                .asString();
    }

    @Test
    void aCandidateJoinsAutoAndWins() throws IOException {
        Path table = sparseTable(FEW_COLUMNS, 200, g -> Math.cos(4 * g), 0.3);
        assertThat(winnerWith(buildJar("column", CANDIDATE), table))
                .isIn("link along column", "link along column+refine");
    }

    @Test
    void aRefinerJoinsAutoAndWins() throws IOException {
        Path table = sparseTable(FEW_COLUMNS, 200, Math::abs, 0.6);
        assertThat(winnerWith(buildJar("snap", REFINER), table)).endsWith("+snap");
    }

    @Test
    void aPluginThatBreaksMarksItsCellsAndTheSweepGoesOn() throws IOException {
        Path jar = buildJar("mean", PROVIDER.replace("block.label(row, 0)", "block.label(row, block.dimension() - 4)"));

        JsonNode series = Run.of(
                        "sweep",
                        "--plugins",
                        jar.getParent(),
                        "--out",
                        folder.resolve("sweep"),
                        "--link",
                        "tanh",
                        "--estimator",
                        "mean",
                        "--estimator",
                        "linear",
                        "--dims",
                        "4,5",
                        "--samples",
                        200,
                        "--seeds",
                        2,
                        "--json")
                .json()
                .get("series");

        assertThat(series.findValues("faults")).map(JsonNode::asInt).containsExactly(0, 2, 0, 0);
        assertThat(folder.resolve("sweep/runs.csv")).content().contains("failed", "ArrayIndexOutOfBoundsException");
    }
}
