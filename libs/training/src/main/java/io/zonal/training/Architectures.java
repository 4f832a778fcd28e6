package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.Architecture.Rates;
import io.zonal.api.core.Architecture.Shrinkage;
import java.util.function.Function;

/** The kinds of model that are trained. All have one form, and differ in what is learned, and how quickly. */
final class Architectures {
    private static final Shrinkage DENSE = new Shrinkage(0.002, 0, 0);

    /** A weight stays at 0 unless its gradient has this many standard errors, times the logarithm of the effective columns. */
    private static final double LASSO = 0.17;

    /** With more columns than this, each takes smaller steps, so that an index moves no faster. */
    private static final double FEW_COLUMNS = 8;

    private Architectures() {}

    /** Nothing is learned. */
    static Architecture fixed(Task task) {
        return of(task, Architectures::withoutTerms, plain(task), new Rates(0, 0, 0, 0, 0), Shrinkage.NONE);
    }

    /** A ridge regression. */
    static Architecture linear(Task task, double penalty) {
        return of(
                task,
                CurveBasis::straight,
                task.rows.components().whitening(penalty),
                new Rates(1, 0, 1, 1, 0),
                new Shrinkage(0, penalty, 0));
    }

    /** A curve of each column, in each of so many indices, and no link. */
    static Architecture additive(Task task, int indices) {
        double rate = 0.3 * narrowing(task);
        Rates rates = new Rates(0.5 * rate, rate, rate, 1, indices < task.responses.outputs() ? 0.3 : 0);
        return of(task, CurveBasis::curved, plain(task), rates, sparse(task));
    }

    /** Straight indices, and a link. */
    static Architecture straight(Task task, Architecture.Preconditioner whitening) {
        double rate = narrowing(task);
        return of(task, CurveBasis::straight, whitening, new Rates(0.5 * rate, 0, rate, 1, 0.1), sparse(task));
    }

    /** Curved indices, and a link. */
    static Architecture curved(Task task, Architecture.Preconditioner whitening) {
        double rate = narrowing(task);
        return of(task, CurveBasis::curved, whitening, new Rates(0.7 * rate, 0.25 * rate, rate, 1, 0.1), sparse(task));
    }

    /** A model that goes on from a good start, whose columns have been chosen. */
    static Architecture condensed(Task task, boolean isCurved, Architecture.Preconditioner whitening) {
        double rate = 0.3 * narrowing(task);
        return of(
                task,
                isCurved ? CurveBasis::nearlyStraight : CurveBasis::straight,
                whitening,
                new Rates(0.5 * rate, rate, 2 * rate, 0.6, 0.1),
                DENSE);
    }

    /** A link along given indices. If they may be curved, each gains bends that leave its straight part as it is. */
    static Architecture along(Task task, boolean isCurved) {
        return of(
                task,
                isCurved ? Architectures::onlyBends : Architectures::withoutTerms,
                plain(task),
                new Rates(0, 0.3 * narrowing(task), 0, 1, 0.3),
                DENSE);
    }

    /** A link along given indices, whose skip stays as it is. */
    static Architecture alongWithoutSkip(Task task) {
        return of(task, Architectures::withoutTerms, plain(task), new Rates(0, 0, 0, 1, 0), DENSE);
    }

    private static Architecture of(
            Task task,
            Function<ColumnGrid, Architecture.Column> basis,
            Architecture.Preconditioner slopes,
            Rates rates,
            Shrinkage shrinkage) {
        return new Architecture(
                task.grid.columns.stream().map(basis).toList(), slopes, task.responses.heads(), rates, shrinkage);
    }

    private static Shrinkage sparse(Task task) {
        return new Shrinkage(
                DENSE.decay(),
                0,
                LASSO * Math.log1p(task.rows.components().effectiveColumns()) / Math.sqrt(task.rows.count()));
    }

    private static double narrowing(Task task) {
        return Math.min(1, Math.sqrt(FEW_COLUMNS / task.grid.columns.size()));
    }

    private static Architecture.Preconditioner plain(Task task) {
        return new Architecture.Preconditioner(1, Matrix.zeros(0, task.grid.columns.size()), new double[0]);
    }

    private static Architecture.Column withoutTerms(ColumnGrid column) {
        int knots = column.knots().length;
        return new Architecture.Column(new double[knots], Matrix.zeros(knots, 0), new double[column.slots() - knots]);
    }

    private static Architecture.Column onlyBends(ColumnGrid column) {
        Matrix terms = CurveBasis.curved(column).bends();
        double[][] bends = terms.transpose().toArray();
        for (double[] bend : bends) {
            Vectors.addScaled(bend, -1, column.nearestLine(bend));
        }
        Architecture.Column none = withoutTerms(column);
        return new Architecture.Column(
                none.line(), Matrix.of(terms.rows(), terms.columns(), (k, m) -> bends[m][k]), none.levels());
    }
}
