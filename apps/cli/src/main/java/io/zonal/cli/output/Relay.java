package io.zonal.cli.output;

import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Hands items on, in order and in batches, to a consumer on a second thread. Closing it waits for the last. */
final class Relay<T> implements Consumer<T>, AutoCloseable {
    private final Consumer<T> consumer;
    private final int size;
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private List<T> batch = new ArrayList<>();
    private CompletableFuture<Void> running = CompletableFuture.allOf();

    /** Takes the items of a batch. At most two batches are held at once. */
    Relay(Consumer<T> consumer, int size) {
        this.consumer = consumer;
        this.size = size;
    }

    @Override
    public void accept(T item) {
        batch.add(item);
        if (batch.size() == size) {
            List<T> full = take();
            running = CompletableFuture.runAsync(() -> full.forEach(consumer), thread);
        }
    }

    /** Waits for the batch before, and throws what that threw. Nothing is handed on after a failure. */
    private List<T> take() {
        List<T> taken = batch;
        CompletableFuture<Void> before = running;
        batch = new ArrayList<>();
        running = CompletableFuture.allOf();
        try {
            before.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(Throwables.getCausalChain(e).get(1));
            throw e;
        }
        return taken;
    }

    @Override
    public void close() {
        thread.shutdown();
        take().forEach(consumer);
    }
}
