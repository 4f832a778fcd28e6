package io.zonal.export;

import io.zonal.api.BadInputException;
import io.zonal.export.Expression.Variable;
import io.zonal.model.FittedModel;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What some models predict for a row, as steps that any language can follow. */
public final class Formula {
    final List<Step> steps = new ArrayList<>();
    final List<Output> outputs = new ArrayList<>();
    final List<PointsTable> tables = new ArrayList<>();
    final Set<String> columns = new LinkedHashSet<>();

    /**
     * One result, under the name that it has among predictions.
     *
     * @param labels if there are any, the value is a position among them
     */
    record Output(String name, Variable value, List<String> labels) {}

    /** Takes the models of one target or of several. */
    public Formula(List<FittedModel> models) {
        for (int k = 0; k < models.size(); k++) {
            new ModelSteps(models.get(k), new Scope(this, models.size() > 1 ? "m" + (k + 1) + "_" : ""))
                    .add(models.size() > 1);
        }
    }

    /** Where the steps of one model go, under names of their own. */
    record Scope(Formula formula, String prefix) {
        Variable variable(String name) {
            return new Variable(prefix + name);
        }

        Variable define(String name, Expression value) {
            formula.steps.add(new Step.Definition(variable(name), value));
            return variable(name);
        }

        /** Defines so many variables, whose names end in 1, 2, ... */
        List<Variable> defineEach(String name, int count, IntFunction<Expression> value) {
            return IntStream.range(0, count)
                    .mapToObj(k -> define(name + (k + 1), value.apply(k)))
                    .toList();
        }

        void refuse(Expression left, Expression right, String column, String complaint) {
            formula.steps.add(new Step.Check(left, right, column, complaint));
        }
    }

    /** Refuses a language in which its columns would not fit. */
    void requireAtMost(int most, String language) {
        if (columns.size() > most) {
            throw new BadInputException("the model reads " + columns.size() + " columns, and " + language + " can take "
                    + most + "; export it to Python");
        }
    }
}
