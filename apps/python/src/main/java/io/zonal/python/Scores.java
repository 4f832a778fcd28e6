package io.zonal.python;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.runner.Model;
import io.zonal.runner.Prediction;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Fills a buffer with some doubles for each row of a table. Each job returns its warnings. */
public final class Scores {
    private final Model model;
    private final BufferedColumns table;
    private final DoubleBuffer out;

    /** Takes a buffer of the right size. */
    public Scores(Model model, BufferedColumns table, ByteBuffer out) {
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
