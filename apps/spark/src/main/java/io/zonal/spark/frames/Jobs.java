package io.zonal.spark.frames;

import com.google.common.base.Throwables;
import io.zonal.api.BadInputException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** The Spark jobs and cached blocks of one fit or sweep. Closing it cancels the former and releases the latter. */
public final class Jobs implements AutoCloseable {
    private static final Pattern UNREADABLE =
            Pattern.compile("(FAILED_READ_FILE|PATH_NOT_FOUND|UNABLE_TO_INFER_SCHEMA|CANNOT_READ_FILE).*");

    private final SparkContext context;
    private final String tag = Identifiable.randomUID("zonal");
    private final List<JavaRDD<?>> cached = new CopyOnWriteArrayList<>();
    private volatile boolean isClosed;

    public Jobs(SparkSession spark) {
        this.context = spark.sparkContext();
    }

    /** Runs a job. An interrupt cancels it. */
    public <T> T run(Callable<T> job) {
        if (isClosed || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
        context.addJobTag(tag);
        try {
            return job.call();
        } catch (InterruptedException e) {
            context.cancelJobsWithTag(tag);
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } catch (Exception e) {
            throw unwrapped(e);
        } finally {
            context.removeJobTag(tag);
        }
    }

    /** Returns a user's mistake as it was thrown in the task. */
    private static RuntimeException unwrapped(Exception failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            String condition = cause instanceof SparkThrowable known ? String.valueOf(known.getCondition()) : "";
            if (cause instanceof BadInputException mistake) {
                return mistake;
            } else if (UNREADABLE.matcher(condition).matches()) {
                return new BadInputException(
                        cause.getMessage() + " "
                                + Throwables.getRootCause(cause).getMessage(),
                        failure);
            } else if (condition.equals("SPARK_JOB_CANCELLED")) {
                return (RuntimeException) new CancellationException(cause.getMessage()).initCause(failure);
            }
        }
        return failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
    }

    /** Fills one accumulator for each partition, and merges them in a tree. */
    public <T, A extends Serializable> A accumulate(
            JavaRDD<T> items,
            org.apache.spark.api.java.function.Function<Iterator<T>, A> ofPartition,
            VoidFunction2<A, A> merge) {
        if (run(items::getNumPartitions) == 0) {
            return run(() -> ofPartition.call(Collections.emptyIterator()));
        }
        JavaRDD<Shipped<A>> parts = items.mapPartitions(
                partition -> List.of(new Shipped<>(ofPartition.call(partition))).iterator());
        return run(() -> parts.treeReduce((earlier, later) -> {
                    merge.call(earlier.value(), later.value());
                    return earlier;
                }))
                .value();
    }

    /** Keeps items on the executors, from their first use on. */
    public <T> JavaRDD<T> cache(JavaRDD<T> items, StorageLevel level) {
        JavaRDD<Shipped<T>> kept = items.map(Shipped::new).persist(level);
        cached.add(kept);
        return kept.map(Shipped::value);
    }

    @Override
    public void close() {
        isClosed = true;
        if (!context.isStopped()) {
            context.cancelJobsWithTag(tag);
            cached.forEach(items -> items.unpersist(false));
        }
    }
}
