package io.zonal.python;

import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Work on a thread of its own. Python sees Ctrl-C only between calls, so it waits in short steps. */
public final class Job<T> {
    private final FutureTask<T> task;
    private final Thread thread;

    Job(Callable<T> work) {
        task = new FutureTask<>(work);
        thread = new Thread(task, "zonal-python");
        thread.setDaemon(true);
        thread.setContextClassLoader(Job.class.getClassLoader());
        thread.start();
    }

    /** Waits for at most so long, and returns whether the work has ended. */
    public boolean hasEndedWithin(long milliseconds) throws InterruptedException {
        thread.join(milliseconds);
        return !thread.isAlive();
    }

    /** Asks the work to stop. */
    public void cancel() {
        task.cancel(true);
    }

    /** Returns the result, or throws what the work threw. */
    public T result() throws Throwable {
        try {
            return task.get();
        } catch (ExecutionException failure) {
            throw Objects.requireNonNullElse(failure.getCause(), failure);
        }
    }
}
