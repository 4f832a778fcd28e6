package io.zonal.tables;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.reading.Selection;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.Names;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which columns are used, and how. It is immutable; each {@code with} method returns a changed copy. */
public final class Roles {

    private List<String> targets = List.of();
    private List<String> features = List.of();
    private List<String> excluded = List.of();
    private List<String> categorical = List.of();
    private List<String> numeric = List.of();
    private Optional<String> gradientPrefix = Optional.empty();
    private MissingCodes codes = MissingCodes.NONE;

    /** The columns that say something about the rows, and are no predictors. */
    private final Map<Role, String> tags = new EnumMap<>(Role.class);

    private Roles() {}

    /** Explains the last column by all the others, except identifiers. */
    public static Roles defaults() {
        return new Roles();
    }

    private Roles copy(Consumer<Roles> change) {
        Roles copy = new Roles();
        copy.targets = targets;
        copy.features = features;
        copy.excluded = excluded;
        copy.categorical = categorical;
        copy.numeric = numeric;
        copy.codes = codes;
        copy.gradientPrefix = gradientPrefix;
        copy.tags.putAll(tags);
        change.accept(copy);
        return copy;
    }

    /** Names the column to explain. */
    public Roles withTarget(String column) {
        return withTargets(List.of(column));
    }

    /** Names several columns to explain by one set of directions. A row that lacks any of them is dropped. */
    public Roles withTargets(List<String> columns) {
        if (Set.copyOf(columns).size() < columns.size()) {
            throw new BadInputException("a target is named twice").mendedBy(Setting.TARGET);
        }
        return copy(roles -> roles.targets = List.copyOf(columns));
    }

    /** Names the predictors. They are used even if they look like identifiers, or are nearly empty. */
    public Roles withFeatures(List<String> columns) {
        return copy(roles -> roles.features = List.copyOf(columns));
    }

    /** Names columns to leave out. */
    public Roles withExcluded(List<String> columns) {
        return copy(roles -> roles.excluded = List.copyOf(columns));
    }

    /** Names columns whose numbers are levels, or classes. */
    public Roles withCategorical(List<String> columns) {
        return copy(roles -> roles.categorical = List.copyOf(columns));
    }

    /** Names columns whose numbers are amounts, even if they look like codes, dates or classes. */
    public Roles withNumeric(List<String> columns) {
        return copy(roles -> roles.numeric = List.copyOf(columns));
    }

    /** Names the column whose value is shared by rows that belong together, such as a subject. They are held out together. */
    public Roles withGroup(String column) {
        return copy(roles -> roles.tags.put(Role.GROUP, column));
    }

    /** Names the column of numbers or dates that orders the rows in time. The model is then for later rows, and judged on such. */
    public Roles withTime(String column) {
        return copy(roles -> roles.tags.put(Role.TIME, column));
    }

    /** Names the column that says how much each row counts. A row of weight 0 is left out. */
    public Roles withWeights(String column) {
        return copy(roles -> roles.tags.put(Role.WEIGHT, column));
    }

    /** Names the column that says how many observations each row stands for. Unlike weights, they add to the evidence. */
    public Roles withCounts(String column) {
        return copy(roles -> roles.tags.put(Role.COUNT, column));
    }

    /** Names the column, such as the years insured, that the mean is in proportion to. The model reads it in new rows too. */
    public Roles withExposure(String column) {
        return copy(roles -> roles.tags.put(Role.EXPOSURE, column));
    }

    /** Names the column that is added to each prediction, on the scale of the family. The model reads it in new rows too. */
    public Roles withOffset(String column) {
        return copy(roles -> roles.tags.put(Role.OFFSET, column));
    }

    /** Declares that for each predictor, the column named by a prefix and its name holds the target's slope in it. */
    public Roles withGradients(String prefix) {
        if (prefix.isEmpty()) {
            throw new BadInputException("the prefix of the gradient columns is empty");
        }
        return copy(roles -> roles.gradientPrefix = Optional.of(prefix));
    }

    /** Declares words or numbers, such as -999, that stand for a gap in any predictor or the target. The model remembers them.
     * {@code not:NA} declares instead that NA is a word. */
    public Roles withMissingValues(List<String> values) {
        return copy(roles -> roles.codes = new MissingCodes(values));
    }

    /** Returns the columns that it names. */
    List<String> named() {
        return Stream.of(targets, features, excluded, categorical, numeric, List.copyOf(tags.values()))
                .flatMap(List::stream)
                .toList();
    }

    /** For Zonal's own modules: finds the columns among those of a table. */
    public Selection among(List<String> names) {
        Set<Integer> left = positions(excluded, names);
        Set<Integer> chosen = positions(features, names);
        Map<Role, Integer> tagged = new EnumMap<>(Role.class);
        tags.forEach((role, name) -> tagged.put(role, Names.position(name, names)));
        Map<String, Integer> gradients =
                gradientPrefix.map(prefix -> gradients(prefix, names)).orElse(Map.of());
        IntPredicate isFree = j -> !left.contains(j) && !tagged.containsValue(j) && !gradients.containsValue(j);
        List<Integer> labels = targets.isEmpty()
                ? List.of(IntStream.range(0, names.size()).filter(isFree).max().orElse(0))
                : targets.stream().map(name -> Names.position(name, names)).toList();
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
        numeric.stream().filter(categorical::contains).findFirst().ifPresent(name -> {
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
        return new Selection(
                labels,
                IntStream.range(0, names.size())
                        .filter(isFree.and(j -> !labels.contains(j) && (chosen.isEmpty() || chosen.contains(j))))
                        .boxed()
                        .collect(Collectors.toSet()),
                left,
                chosen,
                positions(categorical, names),
                positions(numeric, names),
                tagged,
                codes,
                gradients,
                !targets.isEmpty());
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
