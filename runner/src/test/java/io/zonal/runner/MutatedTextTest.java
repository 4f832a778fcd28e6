package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Spec;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Whatever is done to a spec or a model, it gives a result or a refusal in one line. */
class MutatedTextTest {
    private static final String TRICKY = "\"',;\t\n\r ()=:+-.eE0^*{}[]\\\0\u00ff";
    private static final Zonal ZONAL = Zonal.builder().threads(1).build();
    private static final String MODEL = ZONAL.fit(
                    ZONAL.simulate("linear", "gaussian", 2, 60, 0),
                    FitOptions.defaults().withEstimator("linear"))
            .model()
            .toJson();

    /** Replaces, drops or repeats a few short runs of characters. */
    private static String mutated(String original, Random random) {
        StringBuilder text = new StringBuilder(original);
        for (int edits = random.nextInt(4); edits >= 0 && !text.isEmpty(); edits--) {
            int from = random.nextInt(text.length());
            int to = Math.min(text.length(), from + 1 + random.nextInt(random.nextBoolean() ? 1 : 12));
            text.replace(
                    from,
                    to,
                    switch (random.nextInt(4)) {
                        case 0 -> "" + TRICKY.charAt(random.nextInt(TRICKY.length()));
                        case 1 -> "" + (char) random.nextInt(256);
                        case 2 -> "";
                        default -> text.substring(from, to).repeat(3);
                    });
        }
        return text.toString();
    }

    private static void assertHandled(ThrowingCallable parse) {
        Throwable fault = catchThrowable(parse);
        if (fault != null) {
            assertThat(fault).isInstanceOf(BadInputException.class).message().isNotBlank();
        }
    }

    @Property(tries = 500, seed = "4")
    void specsFormulasAndModels(@ForAll Random random) {
        assertHandled(() -> ZONAL.check(
                FitOptions.defaults().withEstimator(mutated("unfolding:degree=3,split=1+boost:degree=3", random))));
        assertHandled(() -> ZONAL.plugins()
                .links()
                .create(Spec.parse(mutated("formula:y=-g1^2*max(g2,1e-3)+(r>2),noise=0.1", random))));
        assertHandled(() -> Model.fromJson(mutated(MODEL, random)));
    }
}
