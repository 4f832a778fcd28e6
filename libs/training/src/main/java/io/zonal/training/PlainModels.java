package io.zonal.training;

import io.zonal.validation.RowSet;
import java.util.List;
import java.util.Optional;

/** The linear and the additive model of a task. They are cheap, and so settle the family and how the columns are read. */
record PlainModels(Task task, Learners.Ridge linear, CandidateModel additive) {
    static PlainModels of(Task task) {
        return new PlainModels(task, Learners.linear(task), Learners.additive(task));
    }

    CandidateModel best() {
        return task.rule.best(List.of(linear.candidate().losses(), additive.losses())) == 0
                ? linear.candidate()
                : additive;
    }

    /** Fits both again, with one column in another shape and with other values. */
    PlainModels with(Variable variable, double[] values) {
        RowSet old = task.rows.values;
        return with(
                old.withColumns(j -> j == variable.column() ? values : old.column(j), old.width()),
                task.rows.variables.stream()
                        .map(other -> other.column() == variable.column() ? variable : other)
                        .toList());
    }

    private PlainModels with(RowSet values, List<Variable> variables) {
        TrainingRows rows = task.rows;
        return of(new Task(new TrainingRows(values, rows.folds, variables, rows.seed, rows.core), task.responses.each));
    }

    /** Chooses, by how later rows were predicted, whether a straight trend is left out, levels off at its last value, or goes on. */
    PlainModels withTrendThatPaid() {
        Optional<Variable> trend = task.rows.trend();
        if (trend.isEmpty()) {
            return this;
        }
        int column = trend.get().column();
        List<Variable> others = task.rows.variables.stream()
                .filter(variable -> variable.column() != column)
                .toList();
        PlainModels levelling = with(new Variable(column, Variable.Shape.LEVELLING), task.rows.values.column(column));
        List<PlainModels> each =
                others.isEmpty() ? List.of(levelling, this) : List.of(with(task.rows.values, others), levelling, this);
        return each.get(task.rule.chooseAmongEquals(
                each.stream().map(models -> models.best().losses()).toList()));
    }
}
