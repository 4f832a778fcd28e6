package io.zonal.tables.coding;

import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What became of each column in the end: once the inputs that are constant or redundant have gone too. */
public final class ColumnFindings {
    /** With more columns set aside for one kind of reason, they share a warning. */
    private static final int MOST_APART = 5;

    private final Coding coding;
    private final Coding shown;
    private final boolean areEstimated;
    private final List<String> origins;
    private final Map<Integer, DroppedInput> dropped;
    private final List<ColumnUse> columns;

    /** Takes the inputs that got no loading, the coding in which the directions are given, and whether those are an estimator's. */
    public ColumnFindings(CodedTable table, List<DroppedInput> inputs, Coding shown, boolean areEstimated) {
        this.shown = shown;
        this.areEstimated = areEstimated;
        this.coding = table.coding();
        this.origins = coding.origins();
        this.dropped = inputs.stream().collect(Collectors.toMap(DroppedInput::input, input -> input));
        this.columns = table.columns().stream().map(this::settled).toList();
    }

    /** Returns every column of the source. */
    public List<ColumnUse> columns() {
        return columns;
    }

    private List<DroppedInput> droppedOf(ColumnUse use) {
        return use.role() != Role.PREDICTOR
                ? List.of()
                : IntStream.range(coding.start(use.position()), coding.start(use.position() + 1))
                        .mapToObj(dropped::get)
                        .filter(Objects::nonNull)
                        .toList();
    }

    private ColumnUse settled(ColumnUse use) {
        List<DroppedInput> gone = droppedOf(use);
        if (gone.isEmpty() || gone.size() < coding.columns().get(use.position()).width()) {
            return use;
        }
        List<String> sources = gone.stream()
                .flatMap(input -> input.sources().stream())
                .sorted()
                .map(origins::get)
                .filter(name -> !name.equals(use.name()))
                .distinct()
                .toList();
        boolean exactly = gone.stream().allMatch(DroppedInput::exactly);
        return sources.isEmpty()
                ? use.setAside(Role.CONSTANT, exactly ? "is constant" : "is constant up to rounding")
                : use.setAside(
                        Role.REDUNDANT,
                        (exactly ? "is" : "is nearly") + " a linear function of " + Names.quoted(sources));
    }

    /** Names the columns that were set aside, or used only in part. */
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        for (Role role : Role.values()) {
            List<ColumnUse> those = columns.stream()
                    .filter(use -> use.role() == role && !use.reason().isEmpty())
                    .toList();
            if (those.size() > MOST_APART && role != Role.PREDICTOR) {
                notices.add(new Notice(those.size() + " columns were set aside as "
                        + role.name().toLowerCase(Locale.ROOT) + ": "
                        + Names.listed(those.stream().map(ColumnUse::name).toList())));
            } else {
                those.forEach(use -> notices.add(notice(use)));
            }
        }
        addIfAny(notices, "the rare levels of %s were pooled", ofLevels(levels -> LevelPooling.pools(levels)));
        addIfAny(
                notices,
                "some levels or gaps of %s follow from other columns, and have no loading of their own",
                use -> areEstimated
                        && coding.partOfDate(use.position()).isEmpty()
                        && !droppedOf(use).isEmpty());
        return notices;
    }

    private Notice notice(ColumnUse use) {
        String start = "column '" + use.name() + "' " + use.reason() + ", so ";
        return switch (use.role()) {
            case PREDICTOR ->
                coding.columns().get(use.position()) instanceof LevelCoding levels
                                && !levels.levels().isEmpty()
                        ? new Notice(start + "it was read as levels", Setting.READING)
                        : new Notice(start + "only whether it is missing was used");
            case IDENTIFIER, DATE -> new Notice(start + "it was set aside", Setting.FEATURES);
            case CONSTANT, REDUNDANT -> new Notice(start + "its loading is 0");
            default -> new Notice(start + "it was set aside");
        };
    }

    private Predicate<ColumnUse> ofLevels(Predicate<LevelCoding> test) {
        return use -> shown.columns().get(use.position()) instanceof LevelCoding levels
                && !levels.levels().isEmpty()
                && test.test(levels);
    }

    private void addIfAny(List<Notice> notices, String format, Predicate<ColumnUse> applies) {
        List<String> names = columns.stream()
                .filter(use -> use.role() == Role.PREDICTOR && applies.test(use))
                .map(ColumnUse::name)
                .toList();
        if (!names.isEmpty()) {
            notices.add(new Notice(String.format(format, Names.quoted(names))));
        }
    }
}
