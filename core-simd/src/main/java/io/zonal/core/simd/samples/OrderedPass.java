package io.zonal.core.simd.samples;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes numbered segments on several threads and merges them in order.
 *
 * <p>A thread waits for its turn to merge, so at most one accumulator per thread is alive. The caller works too, and
 * only ever waits for a segment that is running, so a busy or nested executor cannot deadlock it.
 */
public final class OrderedPass<A> {
    private final int segments;
    private final Supplier<Worker<A>> newWorker;
    private final BiConsumer<A, A> merge;

    private final Thread caller = Thread.currentThread();

    /** The helpers at work. A failure interrupts them, as a segment may hold a whole nested fit. */
    private final Set<Thread> working = new HashSet<>();

    private int started;
    private int merged;
    private @Nullable A total;
    private @Nullable Throwable failure;

    /** Computes segments on one thread. It is handed back its last result, once that has been merged into another. */
    interface Worker<A> {
        A compute(int segment, @Nullable A spare);
    }

    OrderedPass(int segments, Supplier<Worker<A>> newWorker, BiConsumer<A, A> merge) {
        this.segments = segments;
        this.newWorker = newWorker;
        this.merge = merge;
    }

    public static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }

    A run(Executor helpers, int threads) {
        for (int i = 1; i < Math.min(threads, segments); i++) {
            try {
                helpers.execute(this::help);
            } catch (RejectedExecutionException full) {
                break;
            }
        }
        work();
        return result();
    }

    private void help() {
        if (enlist()) {
            work();
            leave();
        }
    }

    private synchronized boolean enlist() {
        return failure == null
                && started < segments
                && !Thread.currentThread().equals(caller)
                && working.add(Thread.currentThread());
    }

    /** Takes back the interrupt that a failure sent. */
    private synchronized void leave() {
        if (!working.remove(Thread.currentThread())) {
            Thread.interrupted();
        }
    }

    private void work() {
        try {
            Worker<A> worker = newWorker.get();
            A spare = null;
            for (int segment = claim(); segment < segments; segment = claim()) {
                A part = worker.compute(segment, spare);
                mergeInTurn(segment, part);
                spare = segment == 0 ? null : part;
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private synchronized int claim() {
        return failure == null && started < segments ? started++ : segments;
    }

    private synchronized void mergeInTurn(int segment, A part) {
        if (awaitMerged(segment)) {
            if (total == null) {
                total = part;
            } else {
                merge.accept(total, part);
            }
            merged++;
            notifyAll();
        }
    }

    private synchronized A result() {
        if (awaitMerged(segments)) {
            return requireNonNull(total);
        }
        if (failure instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) requireNonNull(failure);
    }

    /** Returns false if the pass failed first. */
    private synchronized boolean awaitMerged(int count) {
        while (merged < count && failure == null) {
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                fail(new CancellationException("interrupted"));
            }
        }
        return failure == null;
    }

    private synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
            working.stream()
                    .filter(helper -> !helper.equals(Thread.currentThread()))
                    .forEach(Thread::interrupt);
            working.retainAll(Set.of(Thread.currentThread()));
        }
        notifyAll();
    }
}
