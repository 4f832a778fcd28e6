package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.Roles;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.Names;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
public record ColumnSelection(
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
    public List<ColumnSelection> ofEachTarget() {
        return targets.stream()
                .map(label -> new ColumnSelection(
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
    ColumnSelection withEarlierTarget() {
        int last = Collections.max(predictors);
        return new ColumnSelection(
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

    /** Finds the columns that some roles name among those of a table. */
    public static ColumnSelection of(Roles roles, List<String> names) {
        Set<Integer> left = positions(roles.excluded(), names);
        Set<Integer> chosen = positions(roles.features(), names);
        Map<Role, Integer> tagged = new EnumMap<>(Role.class);
        roles.ofRows().forEach((role, name) -> tagged.put(role, Names.position(name, names)));
        Map<String, Integer> gradients =
                roles.gradientPrefix().map(prefix -> gradients(prefix, names)).orElse(Map.of());
        IntPredicate isFree = j -> !left.contains(j) && !tagged.containsValue(j) && !gradients.containsValue(j);
        List<Integer> labels = roles.targets().isEmpty()
                ? List.of(IntStream.range(0, names.size()).filter(isFree).max().orElse(0))
                : roles.targets().stream()
                        .map(name -> Names.position(name, names))
                        .toList();
        for (int label : labels) {
            if (chosen.contains(label) || left.contains(label)) {
                throw new BadInputException("'" + names.get(label) + "' is the target, so it cannot be "
                                + (chosen.contains(label) ? "a predictor" : "excluded"))
                        .mendedBy(Setting.TARGET);
            }
        }
        if (labels.size() > 1 && !gradients.isEmpty()) {
            throw new BadInputException("the gradients are those of one target, and there are " + labels.size())
                    .mendedBy(Setting.TARGET);
        }
        roles.numeric().stream()
                .filter(roles.categorical()::contains)
                .findFirst()
                .ifPresent(name -> {
                    throw new BadInputException("'" + name + "' cannot be both numeric and categorical");
                });
        if (tagged.containsKey(Role.WEIGHT) && tagged.containsKey(Role.COUNT)) {
            throw new BadInputException("rows can have weights or counts, but not both");
        }
        if (labels.size() > 1 && (tagged.containsKey(Role.EXPOSURE) || tagged.containsKey(Role.OFFSET))) {
            throw new BadInputException("an exposure or offset is that of one target, and there are " + labels.size())
                    .mendedBy(Setting.TARGET);
        }
        tagged.forEach((role, j) -> {
            if (labels.contains(j) || chosen.contains(j) || Collections.frequency(tagged.values(), j) > 1) {
                throw new BadInputException("'" + names.get(j) + "' gives each row's "
                        + role.name().toLowerCase(Locale.ROOT) + ", so it cannot also be "
                        + (labels.contains(j) ? "the target" : chosen.contains(j) ? "a predictor" : "something else"));
            }
        });
        return new ColumnSelection(
                labels,
                IntStream.range(0, names.size())
                        .filter(isFree.and(j -> !labels.contains(j) && (chosen.isEmpty() || chosen.contains(j))))
                        .boxed()
                        .collect(Collectors.toSet()),
                left,
                chosen,
                positions(roles.categorical(), names),
                positions(roles.numeric(), names),
                tagged,
                new MissingCodes(roles.missingValues()),
                gradients,
                !roles.targets().isEmpty());
    }

    private static Map<String, Integer> gradients(String prefix, List<String> names) {
        Map<String, Integer> found = names.stream()
                .distinct()
                .filter(name -> names.contains(prefix + name))
                .collect(Collectors.toMap(name -> name, name -> names.indexOf(prefix + name)));
        if (found.isEmpty()) {
            throw new BadInputException("no column is named '" + prefix + "' followed by the name of another")
                    .mendedBy(Setting.GRADIENTS);
        }
        return found;
    }

    private static Set<Integer> positions(List<String> columns, List<String> names) {
        return columns.stream().map(name -> Names.position(name, names)).collect(Collectors.toSet());
    }
}
