package io.zonal.runner;

import com.google.common.collect.Sets;
import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.diagnostics.rows.RowDependence;
import io.zonal.tables.source.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks that several targets have the same inputs, and gives them the same folds. */
final class SharedRows {
    private SharedRows() {}

    /** With other folds, the directions of one target would have seen the rows that test another. */
    static List<Prepared> of(List<Prepared> targets, FitOptions options) {
        if (targets.size() == 1) {
            return targets;
        }
        if (options.bootstrap() > 0) {
            throw new BadInputException("the bootstrap is for one target, and there are " + targets.size())
                    .mendedBy(Setting.TARGET);
        }
        requireSameInputs(targets);
        Optional<RowDependence> dependence = targets.stream()
                .flatMap(rows -> rows.dependence().found().stream())
                .findFirst();
        return targets.stream()
                .map(rows -> rows.with(rows.dependence().with(dependence)))
                .toList();
    }

    private static void requireSameInputs(List<Prepared> targets) {
        List<Set<String>> inputs = targets.stream()
                .map(rows -> Set.copyOf(rows.table().coding().origins()))
                .toList();
        for (Set<String> other : inputs) {
            Set<String> unshared = Sets.symmetricDifference(inputs.get(0), other);
            if (!unshared.isEmpty()) {
                throw new BadInputException("not every target can use "
                                + Names.quoted(unshared.stream().sorted().toList()))
                        .mendedBy(Setting.FEATURES);
            }
        }
    }
}
