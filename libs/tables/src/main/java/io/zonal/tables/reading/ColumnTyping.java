package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.api.data.TableBuilder;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.dates.DateCells;
import io.zonal.tables.reading.TypedColumn.Kind;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Flags;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decides from the counts of its cells how a column is read.
 *
 * @param categorical whether the user, or the source, said that its numbers are levels
 * @param numeric whether the user said that they are amounts
 */
record ColumnTyping(Field field, CellCounts counts, boolean categorical, boolean numeric) {
    private static final Pattern NAME_OF_IDENTIFIER =
            Pattern.compile("(?i:(.*[^a-z])?(id|uuid|key)|no\\.?|nr\\.?|index|row|obs|case|#)|.*[a-z](Id|ID)");

    /** Fewer words among numbers than this many, or than this share, are slips. */
    private static final int FEWEST_WORDS = 5;

    private static final double LEAST_SHARE_OF_WORDS = 0.02;

    /** A column with so few values, such as 0, 1, 2 and 3+, is a scale even if only one of them is a word. */
    private static final int SHORT_SCALE = 10;

    /** Whether a free text is there may predict, if it is missing this often. */
    private static final double LEAST_SHARE_OF_GAPS = 0.1;

    /** NA among such levels is a region, and no gap. */
    private static final Pattern CAPITALS = Pattern.compile("[A-Z]{2,5}");

    private static final Pattern ADDRESS = Pattern.compile("[^@\\s]@[^@\\s.]++\\.\\w");

    /** Returns whether a column has to be counted, or is plainly a measurement. */
    static boolean isInDoubt(Field field) {
        return switch (field.type()) {
            case TEXT, CATEGORY -> true;
            case UNTYPED ->
                field.firstCells().stream().noneMatch(Cells::looksNumeric)
                        || field.firstCells().stream().anyMatch(cell -> Cells.isText(cell) || Cells.isCode(cell));
            default -> false;
        };
    }

    /** Returns whether a target begins with nothing but 1 and blanks. */
    static boolean mayBeTicked(Field field) {
        return field.firstCells().contains("")
                && field.firstCells().stream().allMatch(cell -> cell.isEmpty() || Flags.isTick(cell));
    }

    /** Returns whether its name says that its numbers may be no measurements. */
    static boolean hasTellingName(Field field) {
        return isNamedAsIdentifier(field) || DateCells.isNamedAsDate(field.name());
    }

    private static boolean isNamedAsIdentifier(Field field) {
        return NAME_OF_IDENTIFIER.matcher(field.name()).matches();
    }

    TypedColumn asTarget() {
        if (!categorical && holdsDates()) {
            throw new BadInputException("the target '" + field.name() + "' holds dates or times")
                    .mendedBy(Setting.TARGET);
        }
        if (counts.isTickedOrBlank()) {
            return new TypedColumn(
                    field.name(),
                    Role.TARGET,
                    "",
                    Kind.LEVELS,
                    List.of(Flags.BLANK, counts.frequent.values().get(0)),
                    true,
                    true);
        }
        if (mixesFlags()) {
            return TypedColumn.booleans(field.name(), Role.TARGET, true);
        }
        if (numeric || (!isDeclaredLevels() && words() <= numbers() && !(holdsCodes() && counts.hasUnevenZeros()))) {
            return numbers(Role.TARGET, true);
        }
        refuseStrayWord();
        if (counts.distinct.estimate() > TableBuilder.MAX_CLASSES) {
            throw new BadInputException("the target '" + field.name() + "' "
                            + mixedUnits()
                                    .orElse("has more than " + TableBuilder.MAX_CLASSES
                                            + " different values, too many for classes"))
                    .mendedBy(Setting.TARGET);
        }
        return levels(Role.TARGET, true);
    }

    /** Takes whether the user named it as a predictor. */
    TypedColumn asPredictor(boolean isNamed, boolean insisted) {
        if (numeric) {
            return numbers(Role.PREDICTOR, true);
        }
        if (mixesFlags()) {
            return TypedColumn.booleans(field.name(), Role.PREDICTOR, insisted);
        }
        if (!isNamed && holdsAddresses()) {
            return TypedColumn.unread(field.name(), Role.IDENTIFIER, "holds e-mail addresses");
        }
        boolean hasLevels = isDeclaredLevels() || words() > numbers() || mixesWordsAndNumbers() || holdsCodes();
        refuseStrayWord();
        Optional<TypedColumn> setAside = insisted ? Optional.empty() : setAside(hasLevels);
        return setAside.orElseGet(
                () -> hasLevels ? levels(Role.PREDICTOR, insisted) : numbers(Role.PREDICTOR, insisted));
    }

    /** A code has neither a unit nor grouped digits. */
    private TypedColumn numbers(Role role, boolean insisted) {
        return numeric || counts.spellings.form(field.decimalMark()).isPresent()
                ? TypedColumn.amounts(field.name(), role, insisted)
                : TypedColumn.numbers(field.name(), role, insisted);
    }

    /** Zeros may pad an amount too, but to one width, and it differs in most rows. */
    private boolean holdsCodes() {
        return counts.codes > 0
                && counts.wholeNumbers == counts.numbers
                && (counts.hasUnevenZeros() || 2 * counts.distinct.estimate() <= counts.values);
    }

    private boolean holdsAddresses() {
        List<String> values = counts.frequent.values();
        return 2 * values.stream().filter(ADDRESS.asPredicate()).count() > values.size();
    }

    /** Files that were joined may spell one flag in several ways. */
    private boolean mixesFlags() {
        List<String> values = counts.frequent.values();
        return !categorical && counts.words > 0 && values.size() > 2 && Flags.arePairs(values);
    }

    private Optional<TypedColumn> setAside(boolean hasLevels) {
        if ((hasLevels ? counts.values : counts.numbers) == 0 && counts.words == 0) {
            return Optional.of(TypedColumn.unread(field.name(), Role.EMPTY, "is empty"));
        }

        double distinct = counts.distinct.estimate();
        boolean identifies = hasLevels
                ? 2 * distinct > counts.values && distinct > 2
                : isNamedAsIdentifier(field)
                        && counts.wholeNumbers == counts.numbers
                        && counts.distinct.mayReach(counts.values);
        if (!identifies) {
            return Optional.empty();
        }
        String reason = mixedUnits()
                .orElse(
                        hasLevels && counts.words > 0 && counts.numbers > 0
                                ? "mixes words and numbers, and differs in most rows"
                                : "identifies rows");
        return Optional.of(
                hasLevels && counts.gaps >= LEAST_SHARE_OF_GAPS * (counts.gaps + counts.values)
                        ? new TypedColumn(field.name(), Role.PREDICTOR, reason, Kind.LEVELS, List.of(), false, false)
                        : TypedColumn.unread(field.name(), Role.IDENTIFIER, reason));
    }

    private TypedColumn levels(Role role, boolean insisted) {
        boolean listsAll = counts.distinct.estimate() <= TypedColumn.MOST_LEVELS && counts.frequent.isComplete();
        String reason = role != Role.PREDICTOR || isDeclaredLevels() || words() > numbers()
                ? ""
                : words() > 0
                        ? "has words among its numbers"
                        : "holds codes, with leading zeros or more digits than a number keeps";
        return new TypedColumn(
                field.name(),
                role,
                reason,
                Kind.LEVELS,
                Stream.concat(counts.frequent.values().stream(), Stream.of("NA").filter(any -> hasLevelNa()))
                        .sorted()
                        .toList(),
                listsAll,
                insisted);
    }

    private boolean hasLevelNa() {
        List<String> levels = counts.frequent.values();
        return counts.speltNa > 0
                && levels.stream().allMatch(CAPITALS.asMatchPredicate())
                && levels.stream().anyMatch(level -> level.length() == 2 && !level.equals("NO") && !level.equals("OK"));
    }

    /** Says which cells of a column of levels were read otherwise than they stand. */
    List<Notice> noticesOfLevels() {
        List<Notice> notices = new ArrayList<>();
        if (hasLevelNa()) {
            notices.add(new Notice(
                    "in column '" + field.name()
                            + "', NA stands among codes in capitals, so it was read as a level and not as a gap",
                    Setting.MISSING_VALUES));
        }
        if (counts.frequent.hasOtherSpellings()) {
            notices.add(new Notice(
                    "in column '" + field.name() + "', levels that differ only in case or spacing were taken as one"));
        }
        return notices;
    }

    /** Numbers with a unit or a limit count as words, unless they share the unit and are no labels of a short scale. */
    private boolean readsUnitsAndLimits() {
        NumberSpellings spellings = counts.spellings;
        boolean mayBeLabels =
                spellings.limits >= FEWEST_WORDS || spellings.hasUnitInCapitals() || counts.words > spellings.withWords;
        return spellings.shareUnit()
                && spellings.limits < spellings.count
                && !(mayBeLabels && counts.distinct.estimate() <= SHORT_SCALE);
    }

    private long words() {
        return counts.words - (readsUnitsAndLimits() ? counts.spellings.withWords : 0);
    }

    private long numbers() {
        return counts.numbers + counts.words - words();
    }

    private Optional<String> mixedUnits() {
        return counts.spellings.mixedUnits().filter(any -> counts.spellings.count == counts.values);
    }

    /** Returns whether it holds dates or times, as text or as numbers. */
    boolean isDate() {
        return !categorical && !numeric && (holdsDates() || holdsSerialDates());
    }

    /** Returns whether more of its cells are words than numbers. */
    boolean holdsWords() {
        return counts.words > counts.numbers;
    }

    private boolean holdsSerialDates() {
        return counts.numbers > 0
                && DateCells.isNamedAsDate(field.name())
                && counts.words == 0
                && counts.serialDates == counts.numbers;
    }

    /** Other programs type a column as text if its numbers are not plain, or have marks for gaps among them. */
    private boolean isDeclaredLevels() {
        return categorical
                || (field.type() == Field.Type.TEXT
                        && (words() > 0
                                || (counts.spellings.form(field.decimalMark()).isEmpty() && numbers() == counts.values)
                                || counts.distinct.estimate() <= SHORT_SCALE));
    }

    private boolean holdsDates() {
        return 2 * counts.dates > counts.words + counts.numbers;
    }

    private boolean mixesWordsAndNumbers() {
        return words() >= Math.max(FEWEST_WORDS, LEAST_SHARE_OF_WORDS * counts.values)
                && (counts.someWords.size() == CellCounts.SEVERAL_WORDS || counts.distinct.estimate() <= SHORT_SCALE);
    }

    /** A slip is what makes other programs type a column of numbers as text. In a file, reading names its line. */
    private void refuseStrayWord() {
        if (field.type() == Field.Type.TEXT
                && !categorical
                && words() > 0
                && words() < numbers()
                && counts.distinct.estimate() > 2 * counts.someWords.size()
                && !mixesWordsAndNumbers()) {
            throw new BadInputException("column '" + field.name() + "' holds numbers, but "
                    + Cells.quoted(counts.someWords.last()) + " is none");
        }
    }
}
