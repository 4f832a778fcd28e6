package io.zonal.core.simd.harmonic;

import io.zonal.api.core.Cost;
import io.zonal.api.core.Route;
import io.zonal.api.core.Shape;
import io.zonal.api.core.Unfolding;
import io.zonal.core.simd.algebra.Lanczos;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.core.simd.kernel.TiledPolynomial;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.samples.Heap;
import io.zonal.core.simd.samples.LocalStorage;
import io.zonal.toolkit.polynomials.Counting;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Estimates the time and memory of each route. Times are in multiply-adds of a register tile. */
final class CostModel {
    /** Lanczos products in a typical solve. */
    private static final double PRODUCTS = 50;
    /** One multiply-add on doubles that stream from memory. */
    private static final double STREAMED = 10;
    /** The scalar handling of one tensor entry. */
    private static final double SCALAR = 300;

    /** Reading and mapping one value that is not kept in memory. */
    private static final double READ = 150;

    /** Starting one pass on a cluster, and merging its results. */
    private static final double ROUND_TRIP = 2e9;

    private final Shape shape;
    private final int threads;
    private final double m;
    private final double labels;

    record Price(Route route, double work, double bytes, double free) implements Cost {
        @Override
        public boolean fits() {
            return bytes <= free;
        }
    }

    CostModel(Shape shape, int threads) {
        this.shape = shape;
        this.threads = threads;
        this.m = (double) shape.rows();
        this.labels = shape.labels();
    }

    Price unfolding(Unfolding unfolding) {
        return best(Arrays.stream(Route.values())
                .filter(unfolding::allows)
                .map(route -> route == Route.PAIRS ? byPairs(unfolding) : byMoments(unfolding, route))
                .toList());
    }

    Price energy(int degree) {
        double d = shape.dimension();
        return best(List.of(
                price(
                        Route.PACKED,
                        labels * (pass(degree) + count(degree) * (2 * SCALAR + STREAMED * Math.min(labels, 64))),
                        8 * count(degree) * (labels + accumulators() + 5) + tables(degree),
                        count(degree)),
                price(Route.PAIRS, m * m / 2 * (d + labels + 3 * degree + 6), rowsInMemory(), 0)));
    }

    /** Pair sums would gather the rows. */
    private Price best(List<Price> all) {
        List<Price> prices = all.stream()
                .filter(price -> price.route() != Route.PAIRS || !shape.isRemote() || all.size() == 1)
                .toList();
        return prices.stream()
                .filter(Price::fits)
                .min(Comparator.comparingDouble(Price::work))
                .orElseGet(() -> Collections.min(prices, Comparator.comparingDouble(Price::bytes)));
    }

    private Price byPairs(Unfolding unfolding) {
        double d = shape.dimension();
        double work = m * m / 2 * (2 * d + labels + 8 * unfolding.degree() + 16) + 2 * m * d * d + 2 * SCALAR * d * d;
        return price(Route.PAIRS, work, rowsInMemory() + 8 * (d * d + m) * (accumulators() + 5), d * d + m);
    }

    private Price byMoments(Unfolding unfolding, Route route) {
        int a = unfolding.left();
        int b = unfolding.right();
        double products = Math.min(PRODUCTS, count(a));
        boolean balanced = unfolding.form() == Unfolding.Form.BALANCED;
        Price main = map(a, b, route, balanced ? products : 2 * products);
        double work = labels * main.work();
        double bytes = labels * main.bytes();
        if (unfolding.form() == Unfolding.Form.DIAGONAL_FREE) {
            Price diagonal = map(a, a, route, products);
            work += diagonal.work();
            bytes += diagonal.bytes();
        }
        int summed = route == Route.PACKED ? a + b : Math.max(Math.max(a, b), a + b - 2);
        bytes += 8 * count(summed) * (accumulators() + 1) + 8 * 8 * count(Math.max(a, b)) + tables(summed);
        return price(route, work, bytes + Lanczos.bytes(count(a), 2), count(summed));
    }

    /** The price of building one {@link HarmonicMap} and applying it so many times. */
    private Price map(int a, int b, Route route, double products) {
        boolean packed = route == Route.PACKED;
        double once = packed ? pass(a + b) : a + b >= 2 ? pass(a + b - 2) : 0;
        double visit = shape.isRemote() ? ROUND_TRIP : Heap.isOutgrownBy(shape) ? READ * m * shape.dimension() : 0;
        double each = SCALAR * (count(a) + count(b)) + (packed ? 0 : pass(a) + pass(b) + visit);
        double bytes = 0;
        for (int u = packed ? 0 : 1; u <= Math.min(a, b); u++) {
            double entries = count(a - u) * count(b - u);
            double joins = u == 0 ? 0 : count(u) * (count(a - u) + count(b - u));
            once += SCALAR * (entries + joins);
            each += STREAMED * (count(u) * entries + 4 * joins);
            bytes += 8 * entries + 4 * joins;
        }
        return price(route, once + products * each, bytes, 0);
    }

    /** One moment or polynomial over all rows: the tiles, the passes around each strip, and the accumulators. */
    private double pass(int order) {
        int d = shape.dimension();
        double perRow = order < 2
                ? 4 * count(order)
                : TiledPolynomial.size(d, order) + 6 * count(order - 1) + 40 * count(order - 2);
        return m * perRow + 2 * STREAMED * segments() * count(order);
    }

    /** The index tables for traces. */
    private double tables(int order) {
        return 8 * count(order - 2) * shape.dimension();
    }

    private double rowsInMemory() {
        return m * PanelBlock.bytesPerRow(shape.dimension(), shape.labels());
    }

    private int segments() {
        return LocalStorage.segments((shape.rows() + Layout.ROWS - 1) / Layout.ROWS);
    }

    private double accumulators() {
        return Math.min(segments(), threads + 1);
    }

    private double count(int order) {
        return Counting.monomials(shape.dimension(), order);
    }

    private Price price(Route route, double work, double bytes, double longestArray) {
        // No heap holds an array of more than 2^31 entries, and the tiled layout may be six times as long.
        boolean addressable = longestArray < Integer.MAX_VALUE / (double) Layout.TILE;
        double free = Heap.freeBeside(shape);
        return new Price(
                route, work, bytes, addressable ? free : Math.min(free, 8.0 * Integer.MAX_VALUE / Layout.TILE));
    }
}
