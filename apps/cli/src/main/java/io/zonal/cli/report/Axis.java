package io.zonal.cli.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A range of values, with its name and its ticks. */
record Axis(String name, double low, double high, boolean logarithmic, List<Tick> ticks) {
    private static final double MARGIN = 0.04;
    private static final int MOST_TICKS = 6;

    record Tick(double value, String label) {}

    static Axis linear(String name, DoubleStream values) {
        double[] ends = ends(values.filter(Double::isFinite));
        double decade = Math.pow(10, Math.floor(Math.log10((ends[1] - ends[0]) / MOST_TICKS)));
        double step = DoubleStream.of(1, 2, 5, 10)
                .map(factor -> factor * decade)
                .filter(size -> (ends[1] - ends[0]) / size <= MOST_TICKS)
                .findFirst()
                .orElse(10 * decade);
        int scale = (int) -Math.floor(Math.log10(step) + 1e-9);
        return new Axis(
                name,
                ends[0],
                ends[1],
                false,
                IntStream.rangeClosed(0, MOST_TICKS)
                        .mapToDouble(k -> (Math.ceil(ends[0] / step) + k) * step)
                        .filter(value -> value <= ends[1])
                        .mapToObj(value ->
                                new Tick(value, label(BigDecimal.valueOf(value).setScale(scale, RoundingMode.HALF_UP))))
                        .toList());
    }

    static Axis logarithmic(String name, DoubleStream values) {
        double[] ends = ends(values.map(Math::log10).filter(Double::isFinite));
        double decades = ends[1] - ends[0];
        List<Integer> leads = decades > 2.4 ? List.of(1) : decades > 0.8 ? List.of(1, 2, 5) : List.of(1, 2, 3, 4, 5, 7);
        int stride = (int) Math.ceil(decades / (MOST_TICKS + 1));
        List<Tick> ticks = IntStream.rangeClosed((int) Math.floor(ends[0]), (int) Math.ceil(ends[1]))
                .filter(power -> power % stride == 0)
                .boxed()
                .flatMap(power ->
                        leads.stream().map(lead -> BigDecimal.valueOf(lead).scaleByPowerOfTen(power)))
                .map(value -> new Tick(value.doubleValue(), label(value)))
                .filter(tick -> Math.log10(tick.value()) >= ends[0] && Math.log10(tick.value()) <= ends[1])
                .toList();
        double low = Math.pow(10, ends[0]);
        double high = Math.pow(10, ends[1]);
        return new Axis(
                name,
                low,
                high,
                true,
                ticks.size() > 2
                        ? ticks
                        : linear(name, DoubleStream.of(low, high)).ticks().stream()
                                .filter(tick -> tick.value() >= low && tick.value() <= high)
                                .toList());
    }

    /** Places named things at 0, 1, 2, ... */
    static Axis categories(String name, List<String> labels) {
        return new Axis(
                name,
                -0.6,
                labels.size() - 0.4,
                false,
                IntStream.range(0, labels.size())
                        .mapToObj(k -> new Tick(k, labels.get(k)))
                        .toList());
    }

    Axis named(String other) {
        return new Axis(other, low, high, logarithmic, ticks);
    }

    Axis tickedAt(List<Integer> values) {
        return values.size() > 2 * MOST_TICKS
                ? this
                : new Axis(
                        name,
                        low,
                        high,
                        logarithmic,
                        values.stream()
                                .map(value -> new Tick(value, value.toString()))
                                .toList());
    }

    /** Returns where a value lies, from 0 at the low end to 1 at the high end. */
    double share(double value) {
        return logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    }

    private static double[] ends(DoubleStream values) {
        DoubleSummaryStatistics range = values.summaryStatistics();
        if (range.getCount() == 0) {
            return new double[] {0, 1};
        }
        double size = Math.max(Math.abs(range.getMin()), Math.abs(range.getMax()));
        double width = range.getMax() - range.getMin();
        double margin = width > 1e-13 * size ? MARGIN * width : size > 0 ? size / 10 : 0.5;
        return new double[] {range.getMin() - margin, range.getMax() + margin};
    }

    private static String label(BigDecimal exact) {
        BigDecimal value = exact.stripTrailingZeros();
        String plain = value.toPlainString();
        return (value.abs().toPlainString().length() <= 6 || value.precision() > 3
                        ? plain
                        : String.format(Locale.ROOT, "%." + (value.precision() - 1) + "e", value)
                                .replaceFirst("e\\+?(-?)0*", "e$1"))
                .replace('-', '\u2212');
    }
}
