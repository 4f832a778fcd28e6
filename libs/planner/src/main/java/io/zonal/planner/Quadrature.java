package io.zonal.planner;

import io.zonal.api.Vectors;
import io.zonal.api.spi.Link;
import io.zonal.toolkit.polynomials.GaussLegendre;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Integrates a link with one index by adaptive Gauss-Legendre rules. A piece is smooth if its nodes predict the law at
 * both its ends. Otherwise it is split: at a jump, which bisection finds to the last bit, or else in the middle.
 */
final class Quadrature {
    /** The error allowed in each piece. */
    static final double TOLERANCE = 1e-13;

    private static final int NODES = 12;
    private static final GaussLegendre RULE = new GaussLegendre(NODES);
    private static final double[] AT_LEFT = RULE.interpolationAt(-1);
    private static final double[] AT_RIGHT = RULE.interpolationAt(1);
    private static final double[] ONE = {1};
    private static final double WIDEST_PIECE = 0.5;
    private static final double NARROWEST = 2e-15;

    /** The evaluations of the law that all frames share by their weights, and those that each has anyway. */
    private static final int SHARED_BUDGET = 4_000_000;

    private static final int OWN_BUDGET = 150_000;

    private final Link link;
    private final Frame frame;
    private final LabelBins bins;
    private final double importance;
    private final Integrals integrals;
    private final double[] polynomials;
    private int budget;

    private record Point(double at, BinnedLaw law) {}

    private record Piece(Point left, Point right) {
        double width() {
            return right.at - left.at;
        }

        double along(double node) {
            return (left.at + right.at) / 2 + node * width() / 2;
        }
    }

    private Quadrature(Link link, Frame frame, LabelBins bins, double weight) {
        this.link = link;
        this.frame = frame;
        this.bins = bins;
        this.importance = Math.sqrt(weight);
        this.budget = OWN_BUDGET + (int) (weight * SHARED_BUDGET);
        this.integrals = new Integrals(1, bins.count(), frame.basis.size());
        this.polynomials = new double[frame.basis.size()];
    }

    /** Integrates over a frame, with less care if it has little weight among others. */
    static Integrals of(Link link, Frame frame, LabelBins bins, double weight) {
        Quadrature quadrature = new Quadrature(link, frame, bins, weight);
        int count = (int) Math.ceil(frame.limit() / WIDEST_PIECE);
        // From the centre outwards, so that a spent budget costs only the tails.
        for (int k = 0; k < count; k++) {
            // The centre itself is left out, as a link such as 1/g has no value there.
            double inner = Math.max(1e-17, frame.limit() * k / count);
            double outer = frame.limit() * (k + 1) / count;
            quadrature.integrate(new Piece(quadrature.point(inner), quadrature.point(outer)));
            quadrature.integrate(new Piece(quadrature.point(-outer), quadrature.point(-inner)));
        }
        return quadrature.integrals.normalised();
    }

    private void integrate(Piece whole) {
        Deque<Piece> pending = new ArrayDeque<>(List.of(whole));
        while (!pending.isEmpty()) {
            Piece piece = pending.pop();
            Point[] nodes = new Point[NODES];
            Arrays.setAll(nodes, i -> point(piece.along(RULE.node(i))));
            double amplitude = Math.max(amplitude(piece.left.at), amplitude(piece.right.at));
            if (roughness(piece, nodes) * piece.width() * amplitude * importance <= TOLERANCE
                    || piece.width() < NARROWEST) {
                add(piece, nodes);
            } else if (budget < 0) {
                add(piece, nodes);
                integrals.addUnresolved(piece.width() * amplitude * amplitude);
            } else {
                Piece cut = jump(piece, nodes).orElseGet(() -> {
                    Point middle = point(piece.along(0));
                    return new Piece(middle, middle);
                });
                pending.push(new Piece(piece.left, cut.left));
                pending.push(new Piece(cut.right, piece.right));
            }
        }
    }

    private double roughness(Piece piece, Point[] nodes) {
        BinnedLaw[] laws = Arrays.stream(nodes).map(Point::law).toArray(BinnedLaw[]::new);
        return Math.max(
                piece.left.law.distance(laws, AT_LEFT, bins.scale()),
                piece.right.law.distance(laws, AT_RIGHT, bins.scale()));
    }

    /** Follows the largest change between neighbours. That of a jump stays as the interval halves; any other shrinks. */
    private Optional<Piece> jump(Piece piece, Point[] nodes) {
        Piece gap = IntStream.rangeClosed(0, NODES)
                .mapToObj(i -> new Piece(i == 0 ? piece.left : nodes[i - 1], i == NODES ? piece.right : nodes[i]))
                .max(Comparator.comparingDouble(this::change))
                .orElseThrow();
        double first = change(gap);
        while (gap.width() > NARROWEST) {
            Point middle = point(gap.along(0));
            Piece left = new Piece(gap.left, middle);
            Piece right = new Piece(middle, gap.right);
            gap = change(left) > change(right) ? left : right;
            if (change(gap) <= first / 4) {
                return Optional.empty();
            }
        }
        return Optional.of(gap);
    }

    private double change(Piece piece) {
        return piece.left.law.distance(new BinnedLaw[] {piece.right.law}, ONE, bins.scale());
    }

    /** The root of the most energy per unit of width that a polynomial has here. */
    private double amplitude(double at) {
        double[] v = {at};
        frame.polynomials(v, polynomials);
        return Math.sqrt(frame.density(v)) * Vectors.norm(polynomials);
    }

    private void add(Piece piece, Point[] nodes) {
        for (int i = 0; i < NODES; i++) {
            double[] v = {nodes[i].at};
            frame.polynomials(v, polynomials);
            nodes[i].law.addTo(integrals, RULE.weight(i) * piece.width() / 2 * frame.density(v), polynomials);
        }
    }

    private Point point(double at) {
        budget--;
        double[] indices = frame.indices(new double[] {at});
        return new Point(at, new BinnedLaw(link.law(indices, frame.radius).orElseThrow(), bins, indices));
    }
}
