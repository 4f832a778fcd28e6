package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.ComputedColumns;
import io.zonal.api.core.Core;
import io.zonal.model.Family;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A generalised linear model under normal priors, fitted by reweighted least squares while the priors are learned. */
final class Regression {
    /** The noise of a standardised target is never taken to be less, which keeps exact fits regular. */
    static final double LEAST_DISPERSION = 1e-8;

    /** The rule for a variance settles in a few rounds, each of which costs only a factorisation. */
    private static final int UPDATES = 2;

    /** A sweep that changes {@code eta} by less than this, in standard deviations of the noise, is the last. */
    private static final double SETTLED = 0.01;

    /** Most of what still moves among several classes is the odds of those that have no chance anyway. */
    private static final double SETTLED_CLASSES = 0.1;

    /** A thousandth of a step is as good as none. */
    private static final int MOST_HALVINGS = 10;

    final double[][] coefficients;
    final double[][] eta;
    double dispersion;

    private final Response response;
    private final ComputedColumns columns;
    private final List<Prior> priors;
    private final Core core;
    private boolean isSolved;

    /** Takes the {@code eta} at which the first step is linearised. */
    Regression(
            Response response,
            ComputedColumns columns,
            List<Prior> priors,
            double[][] start,
            double dispersion,
            Core core) {
        this.response = response;
        this.columns = columns;
        this.priors = priors;
        this.core = core;
        this.coefficients = new double[response.outputs][columns.count()];
        this.eta = start.clone();
        this.dispersion = dispersion;
    }

    /** Returns the products of the columns and the working response of one output. */
    Matrix gram(int output) {
        Response.Working working = response.working(eta, output);
        return gram(working.response(), working.weights());
    }

    private Matrix gram(double[] values, double[] weights) {
        return core.regressions().gram(Designs.joined(List.of(columns, Designs.stored(values))), weights);
    }

    /** Takes up to so many Newton steps in each output. */
    Regression fit(int sweeps) {
        Optional<Solution> unchanged = Optional.empty();
        for (int sweep = 0; sweep < sweeps; sweep++) {
            double[][] before = eta.clone();
            if (response.outputs == 1) {
                Solution solution = learned(unchanged.orElseGet(() -> solve(gram(0))));
                step(0, solution);
                // The products of a Gaussian target depend on nothing but the weights.
                boolean isReweighed = response.reweigh(eta, dispersion);
                unchanged =
                        response.family == Family.GAUSSIAN && !isReweighed ? Optional.of(solution) : Optional.empty();
            } else {
                for (int c = 0; c < response.outputs; c++) {
                    Solution solution = solve(gram(c));
                    solution.note();
                    step(c, solution);
                }
                priors.forEach(Prior::learn);
                centre();
            }
            isSolved = true;
            if (change(before) < (response.outputs > 1 ? SETTLED_CLASSES : SETTLED) * Math.sqrt(dispersion)) {
                break;
            }
        }
        return this;
    }

    /** Takes one step in a lone output, and leaves the priors and the weights as they are. */
    Regression solveOnce() {
        step(0, solve(gram(0)));
        return this;
    }

    Solution solve(Matrix gram) {
        return new Solution(gram, priors, dispersion, core.algebra());
    }

    /** Learns the priors and the dispersion from a solution, and returns the new one of the same products. */
    private Solution learned(Solution first) {
        Solution solution = first;
        for (int round = 0; round < UPDATES; round++) {
            learnFrom(solution);
            solution = solve(solution.gram());
        }
        return solution;
    }

    void learnFrom(Solution solution) {
        double determined = solution.note();
        if (response.family.hasDispersion()) {
            dispersion =
                    Math.max(LEAST_DISPERSION, solution.residualSquares() / Math.max(1, response.rows - determined));
        }
        priors.forEach(Prior::learn);
    }

    /** A Newton step can overshoot, and is then halved. */
    private void step(int output, Solution solution) {
        if (response.family == Family.GAUSSIAN) {
            moveTo(output, solution.coefficients());
            return;
        }
        if (!isSolved) {
            double[] start = eta[output];
            double deviance = response.deviance(eta);
            moveTo(output, solution.coefficients());
            if (response.deviance(eta) <= deviance) {
                return;
            }
            // The start had no coefficients to go back to, so those that come nearest to it take their place.
            eta[output] = start;
            moveTo(
                    output,
                    solve(gram(start, response.working(eta, output).weights())).coefficients());
        }
        double before = objective(output);
        double[] oldEta = eta[output];
        double[] old = coefficients[output];
        moveTo(output, solution.coefficients());
        for (int halved = 0; halved < MOST_HALVINGS && !(objective(output) <= before); halved++) {
            coefficients[output] = midway(old, coefficients[output]);
            eta[output] = midway(oldEta, eta[output]);
        }
    }

    private void moveTo(int output, double[] values) {
        coefficients[output] = values;
        eta[output] = core.regressions().combination(columns, values, response.rows);
    }

    /** Adding the same to every class changes no chance, and the penalty is least where their mean is 0. */
    private void centre() {
        for (double[][] values : List.of(coefficients, eta)) {
            double[] mean = new double[values[0].length];
            Arrays.stream(values).forEach(some -> Vectors.addScaled(mean, 1.0 / values.length, some));
            for (int c = 0; c < values.length; c++) {
                values[c] = values[c].clone();
                Vectors.addScaled(values[c], -1, mean);
            }
        }
    }

    /** Returns the deviance, with the penalty on one output. */
    double objective(int output) {
        return response.deviance(eta) + dispersion * Solution.penalty(priors, coefficients[output]);
    }

    private static double[] midway(double[] first, double[] second) {
        double[] middle = Vectors.scaled(0.5, first);
        Vectors.addScaled(middle, 0.5, second);
        return middle;
    }

    private double change(double[][] before) {
        double squares = 0;
        for (int c = 0; c < eta.length; c++) {
            double[] difference = eta[c].clone();
            Vectors.addScaled(difference, -1, before[c]);
            squares += Vectors.dot(difference, difference);
        }
        return Math.sqrt(squares / (eta.length * (double) response.rows));
    }
}
