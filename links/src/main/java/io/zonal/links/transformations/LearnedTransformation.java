package io.zonal.links.transformations;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.core.Core;
import io.zonal.api.core.Cost;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.Shape;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.plugin.AbstractPlugin;
import io.zonal.toolkit.polynomials.Counting;
import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** The functions of the label and radius that carry the most energy at a degree, as estimated from the data. */
public final class LearnedTransformation extends AbstractPlugin<Transformation> implements TransformationProvider {
    private static final Option<Integer> SLICES = Option.integer("slices", "most slices of the label", 8, 2, 64);
    private static final Option<Integer> RADIAL = Option.integer(
            "radial", "degree in the radius; 1 serves generative exponents up to 4, and each more adds 2", 1, 0, 5);

    /** A few seconds of one core. */
    private static final double WORK_LIMIT = 5e10;

    /** More rows than these stay where they are. */
    private static final int MOST_GATHERED = 1 << 16;

    private Core core;

    /** Describes the transformation. */
    public LearnedTransformation() {
        super("learned", "the best function of label and radius, estimated from the data", SLICES, RADIAL);
    }

    /** Receives the core. */
    @Inject
    public void setCore(Core core) {
        this.core = core;
    }

    @Override
    public Transformation create(Options options) {
        int slices = options.get(SLICES);
        int radial = options.get(RADIAL);
        return new Transformation() {
            @Override
            public Transformed apply(Problem problem, int degree) {
                return learn(
                        problem,
                        LabelBasis.of(problem.samples(), Math.max(slices, problem.classes()), radial, core),
                        degree);
            }

            @Override
            public Transformed applyHermite(Problem problem, int degree) {
                return learn(
                        problem,
                        LabelBasis.of(problem.samples(), Math.max(slices, problem.classes()), 0, core),
                        degree);
            }
        };
    }

    private Transformed learn(Problem problem, LabelBasis basis, int degree) {
        LabelBasis best = basis.size() == 1 ? basis : basis.combined(strongest(problem, basis, degree));
        return Transformed.ofUnknownSign(best.applyTo(problem.samples()));
    }

    /** Returns the leading eigenvectors of the energy, each scaled by the root of its share of the largest eigenvalue. */
    private Matrix strongest(Problem problem, LabelBasis basis, int degree) {
        Eigenpairs pairs = core.algebra()
                .eigen(core.harmonics().energy(basis.applyTo(affordable(problem, basis, degree)), degree));
        double[] energies = pairs.values();
        // s directions have C(s+l-1, l) harmonics of degree l, and each may need a function of its own.
        double useful = Math.min(Counting.monomials(problem.rank(), degree), (double)
                Arrays.stream(energies).filter(e -> e > 0).count());
        int count = (int) Math.min(basis.size(), Math.max(problem.rank(), useful));
        IntToDoubleFunction share = k -> energies[0] > 0 ? Math.max(0.01, energies[k] / energies[0]) : 1;
        return Matrix.of(
                count,
                basis.size(),
                (k, j) -> Math.sqrt(share.applyAsDouble(k)) * pairs.vectors().get(k, j));
    }

    private Samples affordable(Problem problem, LabelBasis basis, int degree) {
        Samples samples = problem.samples();
        long rows = samples.rows();
        while (rows > RawBlock.MAX_ROWS && !isAffordable(new Shape(rows, samples.dimension(), basis.size()), degree)) {
            rows = Math.min(rows * 9 / 10, 1 << 20);
        }
        if (rows == samples.rows()) {
            return samples;
        }
        problem.warn("to save time, the transformation of degree " + degree + " was learned on about " + rows + " of "
                + samples.rows() + " rows");
        return rows <= MOST_GATHERED
                ? samples.subsample((int) rows, problem.seed())
                : samples.thinned(Seeds.derive(problem.seed(), "learned"), rows / (double) samples.rows())
                        .cached();
    }

    private boolean isAffordable(Shape shape, int degree) {
        Cost cost = core.harmonics().energyCost(shape, degree);
        return cost.fits() && cost.work() <= WORK_LIMIT;
    }
}
