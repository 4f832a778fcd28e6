package io.zonal.cli.report;

import com.google.common.primitives.Doubles;
import io.zonal.cli.output.Figures;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The colours of a heat map, from some value to a higher one. */
record Shades(double low, double high) {
    private static final int KEYS = 4;

    static Shades over(DoubleStream values) {
        DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
        return new Shades(range.getMin(), range.getMax());
    }

    Style of(double value) {
        return Style.shade(high > low ? Doubles.constrainToRange((value - low) / (high - low), 0, 1) : 0);
    }

    Chart keyed(Chart chart) {
        IntStream.rangeClosed(0, KEYS)
                .mapToDouble(k -> low + k * (high - low) / KEYS)
                .forEach(value -> chart.key(Figures.plain(value), of(value).dashed("0 99")));
        return chart;
    }
}
