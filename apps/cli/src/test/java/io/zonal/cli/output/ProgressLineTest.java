package io.zonal.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    private static String shown(boolean terminal) {
        StringWriter text = new StringWriter();
        try (ProgressLine line = new ProgressLine(new PrintWriter(text), terminal)) {
            line.show("long step");
            line.show("next");
        }
        return text.toString();
    }

    @Test
    void eachStepWipesTheOneBeforeAndTheLastIsWipedToo() {
        assertThat(shown(true)).isEqualTo("\r\rlong step\r         \rnext\r    \r");
    }

    @Test
    void aPipeGetsNothing() {
        assertThat(shown(false)).isEmpty();
    }
}
