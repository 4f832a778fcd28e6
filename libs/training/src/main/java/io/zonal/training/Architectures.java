package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Architecture;
import java.util.function.Function;

/** The kinds of model that are trained. All have one form, and differ in what is learned, and how quickly. */
final class Architectures {
    private static final double DECAY = 0.005;

    /** With more columns than this, each takes smaller steps, so that an index moves no faster. */
    private static final double FEW_COLUMNS = 8;

    private Architectures() {}

    /** Nothing is learned. */
    static Architecture fixed(Task task) {
        return of(task, Architectures::withoutTerms, plain(task), 0, new Architecture.Rates(0, 0, 0, 0, 0, 0, 0, 0));
    }

    /** A ridge regression. */
    static Architecture linear(Task task, PrincipalComponents components, double penalty) {
        Architecture.Rates rates = new Architecture.Rates(1, 0, 0, 1, 1, 0, 0, penalty);
        return of(task, CurveBasis::straight, components.whitening(penalty), 0, rates);
    }

    /** A curve of each column, in each of so many indices, and no link. */
    static Architecture additive(Task task, int indices) {
        double rate = 0.3 * narrowing(task);
        Architecture.Rates rates = new Architecture.Rates(
                0.5 * rate, 0, rate, rate, 1, indices < task.responses.outputs() ? 0.3 : 0, DECAY, 0);
        return of(task, CurveBasis::curved, plain(task), indices, rates);
    }

    /** Straight indices, and a link. */
    static Architecture straight(Task task, Architecture.Preconditioner whitening) {
        double rate = narrowing(task);
        Architecture.Rates rates = new Architecture.Rates(0.5 * rate, 0, 0, rate, 1, 0.1, DECAY, 0);
        return of(task, CurveBasis::straight, whitening, 0, rates);
    }

    /** Indices that share one curve for each column, and a link. The first so many have curves of their own too. */
    static Architecture curved(Task task, int ownCurves, Architecture.Preconditioner whitening) {
        double rate = narrowing(task);
        Architecture.Rates rates = new Architecture.Rates(0.7 * rate, 1, 0.2 * rate, rate, 1, 0.1, DECAY, 0);
        return of(task, CurveBasis::curved, whitening, ownCurves, rates);
    }

    /** A model that learns a function without noise, and so needs less decay. */
    static Architecture condensed(Task task, int rank, boolean isCurved, Architecture.Preconditioner whitening) {
        double rate = 0.3 * narrowing(task);
        Architecture.Rates rates =
                new Architecture.Rates(0.5 * rate, 0, isCurved ? rate : 0, 2 * rate, 0.6, 0.1, 0.002, 0);
        return of(task, isCurved ? CurveBasis::curved : CurveBasis::straight, whitening, isCurved ? rank : 0, rates);
    }

    /** A link along so many given indices. If they may be curved, each gains bends that leave its straight part as it is. */
    static Architecture along(Task task, int rank, boolean isCurved) {
        Architecture.Rates rates =
                new Architecture.Rates(0, 0, isCurved ? 0.3 * narrowing(task) : 0, 0, 1, 0.3, DECAY, 0);
        return of(
                task,
                isCurved ? Architectures::onlyBends : Architectures::withoutTerms,
                plain(task),
                isCurved ? rank : 0,
                rates);
    }

    private static Architecture of(
            Task task,
            Function<ColumnGrid, Architecture.Column> basis,
            Architecture.Preconditioner slopes,
            int ownCurves,
            Architecture.Rates rates) {
        return new Architecture(
                task.grid.columns.stream().map(basis).toList(), slopes, ownCurves, task.responses.heads(), rates);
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
