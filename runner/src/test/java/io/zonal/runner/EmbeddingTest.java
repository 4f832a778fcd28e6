package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.inject.Guice;
import com.google.inject.Injector;
import io.zonal.api.Matrix;
import io.zonal.api.data.Table;
import io.zonal.testkit.Planted;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class EmbeddingTest {
    private static final Planted ROWS = Planted.draw(Planted.link(1, g -> g[0] * g[0]), 6, 3000, 1);
    private static final Table TABLE = Table.of(ROWS.x(), ROWS.y());
    private static final FitOptions OPTIONS = FitOptions.defaults().withEstimator("spectral+refine");

    private final ExecutorService pool = Executors.newFixedThreadPool(3);

    @AfterEach
    void stopThePool() {
        pool.shutdownNow();
    }

    /** The fits take every thread of the pool that they also use as helpers. */
    @Tag("slow")
    @Test
    void concurrentFitsOnTheCallersExecutorAgreeWithOneAlone() throws Exception {
        AtomicInteger helpers = new AtomicInteger();
        Executor counting = task -> {
            helpers.incrementAndGet();
            pool.execute(task);
        };
        try (Zonal alone = Zonal.builder().threads(1).build();
                Zonal shared = Zonal.builder().threads(2).executor(counting).build()) {
            Callable<Matrix> fit = () -> shared.fit(TABLE, OPTIONS).directions();
            Matrix expected = alone.fit(TABLE, OPTIONS).directions();
            for (Future<Matrix> found : pool.invokeAll(Collections.nCopies(6, fit))) {
                assertThat(found.get()).isEqualTo(expected);
            }
        }
        assertThat(helpers).hasPositiveValue();
        assertThat(pool.isShutdown()).isFalse();
    }

    @Test
    void anInterruptCancelsAFitAndLeavesTheInstanceSound() {
        try (Zonal zonal = Zonal.create()) {
            FitOptions cancelling = OPTIONS.withProgress(step -> {
                if (step.startsWith("estimating")) {
                    Thread.currentThread().interrupt();
                }
            });
            assertThatThrownBy(() -> zonal.fit(TABLE, cancelling)).isInstanceOf(CancellationException.class);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(zonal.overlap(
                            zonal.fit(TABLE, OPTIONS).directions(), ROWS.truth().basis()))
                    .isGreaterThan(0.99);
        }
    }

    @Test
    void aWarmUpRunsOnTheExecutorAndChangesNoResult() throws Exception {
        List<Future<?>> tasks = new CopyOnWriteArrayList<>();
        Executor recording = task -> tasks.add(pool.submit(task));
        try (Zonal cold = Zonal.builder()
                        .threads(1)
                        .executor(recording)
                        .warmUp(true)
                        .build();
                Zonal warm = Zonal.builder()
                        .threads(2)
                        .executor(recording)
                        .warmUp(true)
                        .build()) {
            assertThat(tasks).hasSize(1);
            tasks.get(0).get();
            assertThat(warm.fit(TABLE, OPTIONS).directions())
                    .isEqualTo(cold.fit(TABLE, OPTIONS).directions());
        }
    }

    @Test
    void aFullExecutorDoesWithoutTheWarmUp() {
        pool.shutdown();
        try (Zonal zonal =
                Zonal.builder().threads(2).executor(pool).warmUp(true).build()) {
            assertThat(zonal.fit(TABLE, OPTIONS).rank()).isOne();
        }
    }

    @Test
    void anApplicationCanInstallTheModule() {
        Injector injector = Guice.createInjector(new ZonalModule());
        try (Zonal zonal = injector.getInstance(Zonal.class)) {
            assertThat(injector.getInstance(Zonal.class)).isSameAs(zonal);
            assertThat(zonal.fit(TABLE, OPTIONS).rank()).isOne();
        }
    }

    @Test
    void argumentsAreNotModified() {
        double[][] x = ROWS.x();
        double[] y = ROWS.y();
        try (Zonal zonal = Zonal.create()) {
            Model model = zonal.fit(Table.of(x, y), OPTIONS).model();
            assertThat(model.predict(x[0])).isCloseTo(y[0], within(0.1));
        }
        assertThat(x).isDeepEqualTo(ROWS.x());
        assertThat(y).isEqualTo(ROWS.y());
    }
}
