import com.google.inject.Guice;
import io.zonal.api.BadInputException;
import io.zonal.api.data.Table;
import io.zonal.api.spi.Effort;
import io.zonal.formats.TableFile;
import io.zonal.runner.Curves;
import io.zonal.runner.Family;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Model;
import io.zonal.runner.Prediction;
import io.zonal.runner.Zonal;
import io.zonal.runner.ZonalModule;
import io.zonal.tables.Roles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

/** Calls what the manual of the last release names in its tables and sentences, where no example does. */
final class Names {
    private static final String MASS = "Body Mass (g)";

    /** Takes the folder of the example tables, and one to write to. */
    public static void main(String[] arguments) throws IOException {
        TableFile penguins = TableFile.of(Path.of(arguments[0], "penguins.csv"));
        Path file = Path.of(arguments[1], "names.json");
        FitOptions sir = FitOptions.defaults()
                .withEstimator("sir")
                .withRank(1)
                .withEffort(Effort.QUICK)
                .withProgress(step -> {});
        Roles roles = Roles.defaults().withExcluded(List.of("Comments")).withMissingValues(List.of("-999"));
        try (Zonal zonal = Zonal.builder()
                .executor(ForkJoinPool.commonPool())
                .threads(2)
                .warmUp(true)
                .build()) {
            Fit fit = zonal.fit(
                    penguins.read(roles.withTarget(MASS).withGroup("Individual ID")),
                    sir.withCurves(Curves.OFF).withFamily(Family.GAUSSIAN));
            require(fit.heldOut().isPresent() && !fit.importances().isEmpty() && !fit.columns().isEmpty());
            require(fit.warnings().size() == fit.notices().size());
            fit.model().save(file);
            Model model = Model.load(file);
            Prediction first = penguins.apply(model::predict).rows().get(1);
            require(first.interval(0.9)[0] < first.interval(0.9)[1] && first.outside().isEmpty());
            require(penguins.apply(model::score).r2().orElseThrow() > 0.7);

            List<Fit> both = zonal.fitTogether(penguins.read(roles.withTargets(List.of("Sex", MASS))), sir);
            Files.writeString(file, Model.toJson(both.stream().map(Fit::model).toList()));
            Model sex = Model.loadAll(file).get(0);
            require(!penguins.apply(sex::predict).rows().get(1).plausibleClasses(0.9).isEmpty());

            TableFile runs = TableFile.of(Path.of(arguments[0], "runs.csv"));
            require(zonal.fit(runs.read(Roles.defaults().withTarget("drag").withGradients("d_"))).rank() > 0);
            try {
                penguins.read(roles.withTarget(MASS).withTime("Date Egg").withWeights(MASS));
                require(false);
            } catch (BadInputException refusal) {
                require(refusal.setting() != null);
            }
        }
        try (Zonal injected = Guice.createInjector(new ZonalModule()).getInstance(Zonal.class)) {
            var rows = Table.builder(List.of("a", "b"), "y");
            IntStream.range(0, 60).forEach(i -> rows.add(new double[] {i % 7, i % 11}, i % 7));
            require(injected.fit(rows.build(), sir).directions().get(0, 0) > 0.99);
        }
    }

    private static void require(boolean promised) {
        if (!promised) {
            throw new AssertionError();
        }
    }
}
