package io.zonal.tables.reading;

import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.MissingCodes;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The user's choice of columns, by position.
 *
 * @param targets the one that is read as the label, and then any that are fitted together with it
 * @param predictors those that may be predictors
 * @param excluded those that the user left out
 * @param insisted those that are not to be set aside
 * @param categorical those whose numbers are levels or classes
 * @param numeric those whose numbers are amounts
 * @param tags those that give each row's group, time and weight
 * @param gradients those that hold the target's slope, by the name of the predictor
 * @param isTargetNamed whether the user chose the target; otherwise it is the last column
 */
public record Selection(
        List<Integer> targets,
        Set<Integer> predictors,
        Set<Integer> excluded,
        Set<Integer> insisted,
        Set<Integer> categorical,
        Set<Integer> numeric,
        Map<Role, Integer> tags,
        MissingCodes codes,
        Map<String, Integer> gradients,
        boolean isTargetNamed) {
    /** Returns the column of the label. */
    public int target() {
        return targets.get(0);
    }

    /** Returns the same with each of the targets as the label in turn. */
    public List<Selection> ofEachTarget() {
        return targets.stream()
                .map(label -> new Selection(
                        Stream.concat(Stream.of(label), targets.stream())
                                .distinct()
                                .toList(),
                        predictors,
                        excluded,
                        insisted,
                        categorical,
                        numeric,
                        tags,
                        codes,
                        gradients,
                        isTargetNamed))
                .toList();
    }

    /** Returns the same with the last of the predictors as the target, and without the present one. */
    Selection withEarlierTarget() {
        int last = Collections.max(predictors);
        return new Selection(
                List.of(last),
                predictors.stream().filter(j -> j != last).collect(Collectors.toSet()),
                excluded,
                insisted,
                categorical,
                numeric,
                tags,
                codes,
                gradients,
                false);
    }

    boolean insistsOn(int column) {
        return insisted.contains(column) || categorical.contains(column) || numeric.contains(column);
    }
}
