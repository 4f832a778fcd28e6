package io.zonal.tables;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.MissingCodes;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Which columns are used, and how. It is immutable; each {@code with} method returns a changed copy. */
public final class Roles {

    private List<String> targets = List.of();
    private List<String> features = List.of();
    private List<String> excluded = List.of();
    private List<String> categorical = List.of();
    private List<String> numeric = List.of();
    private Optional<String> gradientPrefix = Optional.empty();
    private List<String> missingValues = List.of();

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
        copy.missingValues = missingValues;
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
        return copy(roles -> roles.missingValues = new MissingCodes(values).codes());
    }

    /** Returns the columns that it names. */
    List<String> named() {
        return Stream.of(targets, features, excluded, categorical, numeric, List.copyOf(tags.values()))
                .flatMap(List::stream)
                .toList();
    }

    /** Returns the columns to explain; none stands for the last. */
    public List<String> targets() {
        return targets;
    }

    /** Returns the predictors that were named. */
    public List<String> features() {
        return features;
    }

    /** Returns the columns to leave out. */
    public List<String> excluded() {
        return excluded;
    }

    /** Returns the columns whose numbers are levels. */
    public List<String> categorical() {
        return categorical;
    }

    /** Returns the columns whose numbers are amounts. */
    public List<String> numeric() {
        return numeric;
    }

    /** Returns what stands for a gap. */
    public List<String> missingValues() {
        return missingValues;
    }

    /** Returns the prefix of the gradient columns. */
    public Optional<String> gradientPrefix() {
        return gradientPrefix;
    }

    /** Returns the columns that describe the rows, such as the group. */
    public Map<Role, String> ofRows() {
        return Collections.unmodifiableMap(tags);
    }
}
