package io.zonal.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartTest {
    @ParameterizedTest
    @ValueSource(strings = {"<script>alert(1)</script>", "=1+1", "a \"quoted\" & 'name'", "]]></svg>"})
    void textStaysTextInAFileOfSvg(String name) {
        Axis axis = Axis.linear(name, DoubleStream.of(0, 1));
        String svg = new Chart(name, axis, axis).key(name, Style.PLAIN).svg().toString();

        assertThat(svg).doesNotContain("<script", "\"quoted").containsOnlyOnce("</svg>");
        String title = svg.substring(svg.indexOf("<title>") + 7, svg.indexOf("</title>"));
        assertThat(title.replace("&lt;", "<")
                        .replace("&gt;", ">")
                        .replace("&quot;", "\"")
                        .replace("&apos;", "'")
                        .replace("&amp;", "&"))
                .isEqualTo(name);
    }

    @Property(tries = 200, seed = "7")
    void anAxisHoldsItsValuesAndSomeTicks(
            @ForAll @IntRange(min = -60, max = 60) int power,
            @ForAll @IntRange(min = -999, max = 999) int low,
            @ForAll @IntRange(max = 999) int width) {
        double unit = Math.pow(10, power);
        Axis axis = Axis.linear("x", DoubleStream.of(low * unit, (low + width) * unit));

        assertThat(axis.share(low * unit)).isBetween(0.0, 1.0);
        assertThat(axis.share((low + width) * unit)).isBetween(0.0, 1.0);
        assertThat(axis.ticks())
                .hasSizeBetween(2, 7)
                .allSatisfy(tick -> assertThat(Double.parseDouble(tick.label().replace('\u2212', '-')))
                        .isCloseTo(tick.value(), within(1e-6 * (axis.high() - axis.low()))));
    }
}
