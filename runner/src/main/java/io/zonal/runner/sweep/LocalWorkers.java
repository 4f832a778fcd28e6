package io.zonal.runner.sweep;

import io.zonal.runner.Zonal;
import io.zonal.simulation.sweep.Outcome;
import io.zonal.simulation.sweep.Run;
import io.zonal.simulation.sweep.Series;
import io.zonal.simulation.sweep.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** Carries out runs side by side, each on one thread, as far as their tables fit in memory together. */
public final class LocalWorkers implements Workers {
    private static final int SHARES = 1000;
    private static final double BYTES_PER_CELL = 24;

    /** Until a series has run this long, its times are those of the compiler. */
    private static final Duration WARM_UP = Duration.ofMillis(700);

    private final Zonal zonal;
    private final int threads;
    private final Map<Series, Long> firstResults = new ConcurrentHashMap<>();

    /** Takes an instance that uses one thread for each fit. */
    public LocalWorkers(Zonal zonal, int threads) {
        this.zonal = zonal;
        this.threads = threads;
    }

    @Override
    public void run(List<Run> runs, Consumer<Outcome> listener) {
        Semaphore memory = new Semaphore(SHARES, true);
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            CompletionService<Outcome> finished = new ExecutorCompletionService<>(pool);
            for (Run run : runs) {
                // A table that outgrows a fifth of the heap is streamed, so two runs always fit.
                int shares = (int) Math.min(
                        SHARES / 2.0,
                        SHARES
                                * BYTES_PER_CELL
                                * run.cells()
                                / Runtime.getRuntime().maxMemory());
                Future<Outcome> unused = finished.submit(() -> {
                    memory.acquire(shares);
                    try {
                        return warm(run);
                    } finally {
                        memory.release(shares);
                    }
                });
            }
            for (int k = 0; k < runs.size(); k++) {
                listener.accept(finished.take().get());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        } finally {
            pool.shutdownNow();
        }
    }

    /** Repeats the first runs of a series, which changes only their times. */
    private Outcome warm(Run run) {
        while (true) {
            long start = System.nanoTime();
            Outcome outcome = Runs.carryOut(run, zonal);
            if (outcome.status() != Outcome.Status.OK
                    || outcome.seconds() > WARM_UP.toMillis() / 1e3
                    || start - firstResults.computeIfAbsent(run.series(), series -> System.nanoTime())
                            > WARM_UP.toNanos()) {
                return outcome;
            }
        }
    }
}
