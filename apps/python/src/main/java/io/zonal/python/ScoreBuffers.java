package io.zonal.python;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.model.explain.Explanation;
import io.zonal.model.explain.Reason;
import io.zonal.runner.Model;
import io.zonal.runner.Prediction;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Fills a buffer with some doubles for each row of a table. Each job returns its warnings. */
public final class ScoreBuffers {
    private final Model model;
    private final BufferedColumns table;
    private final DoubleBuffer out;

    /** Takes a buffer of the right size. */
    public ScoreBuffers(Model model, BufferedColumns table, ByteBuffer out) {
        this.model = model;
        this.table = table;
        this.out = out.order(ByteOrder.nativeOrder()).asDoubleBuffer();
    }

    /** Writes the mean. */
    public Job<List<String>> means() {
        return start(row -> out.put(row.mean()));
    }

    /** Writes the probability of each class. */
    public Job<List<String>> probabilities() {
        return start(row -> out.put(row.probabilities()));
    }

    /** Writes the indices. */
    public Job<List<String>> indices() {
        return start(row -> out.put(row.indices()));
    }

    /** Writes the two ends of an interval. */
    public Job<List<String>> intervals(double level) {
        model.checkLevel(level);
        return start(row -> out.put(row.interval(level)));
    }

    /** Writes 1 for each plausible class, and 0 for the others. */
    public Job<List<String>> plausibleClasses(double level) {
        model.checkLevel(level);
        return start(row -> mark(row.plausibleClasses(level), model.classes()));
    }

    /** Writes 1 for each of the model's columns in which the row lies outside the training range, and 0 for the others. */
    public Job<List<String>> outside() {
        List<String> columns = model.columns();
        return start(row -> mark(row.outside(), columns));
    }

    /** Writes the score, the base, and the part of each of the model's columns. */
    public Job<List<String>> explanations() {
        model.checkExplanations();
        return start(row -> {
            Explanation why = row.explanation();
            out.put(why.score()).put(why.base());
            why.parts().forEach(out::put);
        });
    }

    /** Writes for each of so many reasons the position of its column and its part; or -1 and 0 if there are fewer. The threshold may be NaN. */
    public Job<List<String>> reasons(int most, double threshold) {
        model.checkExplanations();
        List<String> columns = model.columns();
        return start(row -> {
            List<Reason> reasons = Double.isNaN(threshold) ? row.reasons(most) : row.reasons(most, threshold);
            reasons.forEach(reason -> out.put(columns.indexOf(reason.column())).put(reason.part()));
            IntStream.range(reasons.size(), most).forEach(any -> out.put(-1).put(0));
        });
    }

    /** Writes 1 for the class that a threshold gives, and 0 for the others. */
    public Job<List<String>> classesAt(double threshold) {
        model.checkThreshold(threshold);
        return start(row -> mark(List.of(row.classAt(threshold)), model.classes()));
    }

    private void mark(List<String> some, List<String> all) {
        all.forEach(name -> out.put(some.contains(name) ? 1 : 0));
    }

    private Job<List<String>> start(Consumer<Prediction> writer) {
        return new Job<>(() -> {
            AtomicInteger scored = new AtomicInteger();
            List<Notice> notices = model.predict(table.columns(), row -> {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("interrupted");
                }
                if (row.isScored()) {
                    scored.incrementAndGet();
                    writer.accept(row);
                }
            });
            List<String> warnings = notices.stream().map(ParameterHints::of).toList();
            if (scored.get() < table.rows()) {
                // The last notice names those rows.
                throw new BadInputException(warnings.get(warnings.size() - 1));
            }
            return warnings;
        });
    }
}
