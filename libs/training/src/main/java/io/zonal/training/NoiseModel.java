package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.data.RowTags;
import io.zonal.model.ErrorScale;
import io.zonal.model.ExponentialFamily;
import io.zonal.model.IndexModel;
import io.zonal.validation.FoldModel;
import io.zonal.validation.Folds;
import io.zonal.validation.HeldOutRows;
import io.zonal.validation.RowSet;
import io.zonal.validation.TestedModel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A model of the size of a model's errors, from its {@linkplain ErrorScale#features mean, indices and columns}. It is constant,
 * linear or additive on the log scale, as the rule chooses.
 *
 * @param heldOutSizes the size at each row, by a fit that had not seen it
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record NoiseModel(IndexModel model, double[] heldOutSizes) {
    /** The gamma family has no 0, so this share of the mean size is added to each. */
    private static final double FLOOR = 0.01;

    static NoiseModel of(
            IndexModel main,
            HeldOutRows held,
            double[] errors,
            Folds ofRows,
            List<Variable> columns,
            long seed,
            Core core) {
        RowSet rows = held.rows();
        double floor = FLOOR * Arrays.stream(errors).map(Math::abs).average().orElseThrow() + Double.MIN_NORMAL;
        double[] sizes =
                Arrays.stream(errors).map(error -> Math.abs(error) + floor).toArray();
        // A link along an estimator's directions may have been tested on one fold alone.
        Folds crossed = ofRows.crossed();
        Folds folds = crossed.canJudge(sizes) ? crossed : Folds.independent(sizes.length, seed);
        double[][] features = new double[rows.count()][];
        Arrays.setAll(
                features,
                i -> ErrorScale.features(
                        held.predicted().get(i, 0), main.indices().at(rows.row(i)), rows.row(i)));
        int extra = 1 + main.indices().rank();
        RowTags tags = rows.tags().without(RowTags.Kind.EXPOSURE).without(RowTags.Kind.OFFSET);
        List<Variable> variables = Stream.concat(
                        IntStream.range(0, extra).mapToObj(column -> new Variable(column, 0)),
                        columns.stream()
                                .filter(variable -> !variable.shape().isTrend())
                                .map(variable -> variable.at(extra + variable.column())))
                .toList();
        TestedModel noise = new ModelSearch(
                        new RowSet(Matrix.ofRows(features).transpose().toArray(), sizes, tags),
                        List.of(new Target(sizes, 0)),
                        folds,
                        variables,
                        new ModelSearch.Request(
                                Optional.of(ExponentialFamily.GAMMA), AllowedForms.BOTH, OptionalInt.empty(), seed),
                        core)
                .withoutLink()
                .byTarget()
                .get(0);
        Map<Integer, IndexModel> byFold =
                noise.folds().stream().collect(Collectors.toMap(FoldModel::fold, FoldModel::model));
        double[] heldOut = new double[sizes.length];
        Arrays.setAll(
                heldOut, i -> byFold.getOrDefault(folds.of(i), noise.model()).at(features[i], 0)[0]);
        return new NoiseModel(noise.model(), heldOut);
    }
}
