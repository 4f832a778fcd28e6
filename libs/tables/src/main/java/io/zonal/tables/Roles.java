package io.zonal.tables;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.tables.reading.Selection;
import io.zonal.tables.source.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which columns are used, and how. It is immutable; each {@code with} method returns a changed copy. */
public final class Roles {
    private final Optional<String> target;
    private final List<String> features;
    private final List<String> excluded;
    private final List<String> categorical;

    private Roles(Optional<String> target, List<String> features, List<String> excluded, List<String> categorical) {
        this.target = target;
        this.features = features;
        this.excluded = excluded;
        this.categorical = categorical;
    }

    /** Explains the last column by all the others, except identifiers and dates. */
    public static Roles defaults() {
        return new Roles(Optional.empty(), List.of(), List.of(), List.of());
    }

    /** Names the column to explain. */
    public Roles withTarget(String column) {
        return new Roles(Optional.of(column), features, excluded, categorical);
    }

    /** Names the predictors. They are used even if they look like identifiers, or are nearly empty. */
    public Roles withFeatures(List<String> columns) {
        return new Roles(target, List.copyOf(columns), excluded, categorical);
    }

    /** Names columns to leave out. */
    public Roles withExcluded(List<String> columns) {
        return new Roles(target, features, List.copyOf(columns), categorical);
    }

    /** Names columns whose numbers are levels, or classes. */
    public Roles withCategorical(List<String> columns) {
        return new Roles(target, features, excluded, List.copyOf(columns));
    }

    /** For Zonal's own modules: finds the columns among those of a table. */
    public Selection among(List<String> names) {
        Set<Integer> left = positions(excluded, names);
        Set<Integer> chosen = positions(features, names);
        int label = target.map(name -> Names.position(name, names))
                .orElseGet(() -> IntStream.range(0, names.size())
                        .filter(j -> !left.contains(j))
                        .max()
                        .orElse(0));
        if (chosen.contains(label) || left.contains(label)) {
            throw new BadInputException("'" + names.get(label) + "' is the target, so it cannot be "
                            + (chosen.contains(label) ? "a predictor" : "excluded"))
                    .mendedBy(Setting.TARGET);
        }
        return new Selection(
                label,
                IntStream.range(0, names.size())
                        .filter(j -> j != label && !left.contains(j) && (chosen.isEmpty() || chosen.contains(j)))
                        .boxed()
                        .collect(Collectors.toSet()),
                chosen,
                positions(categorical, names));
    }

    private static Set<Integer> positions(List<String> columns, List<String> names) {
        return columns.stream().map(name -> Names.position(name, names)).collect(Collectors.toSet());
    }
}
