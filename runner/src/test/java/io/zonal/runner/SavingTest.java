package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Doubles;
import io.zonal.api.Vectors;
import io.zonal.tables.Columns;
import io.zonal.tables.Missing;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class SavingTest {
    private static final int ROWS = 120;

    private static Columns.Builder predictors(Random random, double[] dose, String name) {
        return Columns.builder()
                .numbers(
                        "dose",
                        Arrays.stream(dose)
                                .map(x -> random.nextInt(15) == 0 ? Double.NaN : x)
                                .toArray())
                .text(
                        "site",
                        IntStream.range(0, ROWS)
                                .mapToObj(i -> i % 17 == 0 ? null : "a" + name + i % 3)
                                .toArray(String[]::new));
    }

    /** Returns all that a model says about each row. */
    private static List<List<Object>> said(Model model, Columns rows) {
        return model.predict(rows).rows().stream()
                .map(row -> List.<Object>of(
                        Doubles.asList(row.indices()),
                        Doubles.asList(model.classes().isEmpty() ? row.interval(0.8) : row.probabilities()),
                        model.classes().isEmpty() ? row.mean() : row.plausibleClasses(0.8),
                        row.explanation().parts(),
                        row.outside()))
                .toList();
    }

    @Property(tries = 24, seed = "1", shrinking = ShrinkingMode.OFF)
    void aModelSaysTheSameAfterSaving(
            @ForAll Random random,
            @ForAll @IntRange(max = 3) int classes,
            @ForAll Curves curves,
            @ForAll @StringLength(max = 4) @Chars({'"', '\\', '/', '\u00e9', '\u2028', '<', 'z'}) String name) {
        double[] dose = Vectors.gaussian(ROWS, random);
        double[] y = IntStream.range(0, ROWS)
                .mapToDouble(i -> Math.exp(dose[i] / 2 + i % 3 / 3.0 + 0.2 * random.nextGaussian()))
                .toArray();
        Columns.Builder table = predictors(random, dose, name);
        Model model = MadeUp.fit(
                        classes < 2
                                ? table.numbers("y", y)
                                : table.text(
                                        "y",
                                        Arrays.stream(y)
                                                .mapToObj(value -> "class" + Math.min(classes - 1, (int) value))
                                                .toArray(String[]::new)),
                        FitOptions.defaults()
                                .withEstimator("sir")
                                .withMissing(Missing.FILL)
                                .withCurves(curves))
                .model();
        Columns fresh = predictors(random, Vectors.scaled(3, dose), random.nextBoolean() ? name : "new")
                .build();

        Model loaded = Model.fromJson(model.toJson());

        assertThat(said(loaded, fresh)).isEqualTo(said(model, fresh));
        assertThat(loaded.toJson()).isEqualTo(model.toJson());
    }
}
