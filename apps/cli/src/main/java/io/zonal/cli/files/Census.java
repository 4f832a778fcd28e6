package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Category;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What one column holds, counted over all its rows. */
final class Census {
    /** The values that are remembered. A column with more is judged by those. */
    private static final int MOST_DISTINCT = 5000;

    private static final Pattern NAME_OF_IDENTIFIER =
            Pattern.compile("(?i:(.*[^a-z])?(id|uuid|key)|no\\.?|nr\\.?|index|row|obs|case|#)|.*[a-z](Id|ID)");
    private static final Pattern WHOLE = Pattern.compile("\\d+");

    private final String name;
    private final Set<String> values = new HashSet<>();
    private long remembered;
    private long words;
    private long dates;
    private long numbers;
    private long wholeNumbers;

    Census(String name) {
        this.name = name;
    }

    /** Returns whether a column needs a census, or is plainly a measurement. */
    static boolean isInDoubt(String name, List<String> firstCells) {
        return firstCells.stream().noneMatch(Cells::looksNumeric)
                || NAME_OF_IDENTIFIER.matcher(name).matches()
                || (!firstCells.stream().allMatch(Cells::looksNumeric) && Cells.areText(firstCells));
    }

    void count(String cell) {
        if (!Cells.isClass(cell)) {
            return;
        }
        if (Cells.isText(cell)) {
            words++;
            dates += Cells.isDate(cell) ? 1 : 0;
        } else if (!Cells.isMissing(cell)) {
            numbers++;
            wholeNumbers += WHOLE.matcher(cell).matches() ? 1 : 0;
        }
        if (values.size() < MOST_DISTINCT) {
            values.add(cell);
            remembered++;
        }
    }

    boolean isText() {
        return words > numbers;
    }

    /** Says why the column is no predictor, if it is not. */
    Optional<String> objection() {
        if (words + numbers == 0) {
            return Optional.of("is empty");
        }
        if (2 * dates > words + numbers) {
            return Optional.of("holds dates or times");
        }
        boolean identifies = isText()
                ? 2L * values.size() > remembered && values.size() > 2
                : NAME_OF_IDENTIFIER.matcher(name).matches() && wholeNumbers == numbers && values.size() == remembered;
        if (identifies) {
            return Optional.of("identifies rows");
        }
        return isText() && values.size() < 2 ? Optional.of("has one value") : Optional.empty();
    }

    /** Returns the column as a category, whose levels are sorted so that they ignore the order of the rows. */
    Category category() {
        if (values.size() > Limits.LEVELS) {
            throw new BadInputException("column '" + name + "' has more than the limit of " + Limits.LEVELS
                    + " levels; group them, or --exclude it");
        }
        if (values.size() < 2) {
            throw new BadInputException("column '" + name + "' has fewer than two levels; --exclude it");
        }
        return new Category(name, values.stream().sorted().toList());
    }
}
