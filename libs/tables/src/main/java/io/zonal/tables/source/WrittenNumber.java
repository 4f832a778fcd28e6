package io.zonal.tables.source;

import java.text.Normalizer;
import java.util.Currency;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A number as people write it, such as {@code ($1,200.50)}, {@code 12 kg} or {@code <0.5}.
 *
 * @param limit {@code <} or {@code >} before a detection limit, and otherwise nothing
 * @param digits the digits with their marks, and any exponent
 * @param unit the currency, percent sign or unit, or nothing
 */
public record WrittenNumber(String limit, boolean isNegative, String digits, String unit) {
    private static final int LONGEST = 64;

    private static final Pattern PARTS = Pattern.compile(
            "(?<limit>[<>\u2264\u2265])?=? ?(?<before>[-+(])? ?"
                    + "(?<currency>[A-Z]{0,2}\\p{Sc}|[A-Z]{3}(?= ))? ?(?<after>[-+(])? ?"
                    + "(?<digits>[.,]?\\d(?:[\\d.,']| (?=\\d{3}))*+(?:[eE][-+]?\\d++)?)(?<closed>\\))? ?"
                    + "(?<unit>[\\p{L}\\p{Sc}%\u2030\u00b0][\\p{L}\\p{Sc}\\d%/.^\u00b0\u00b7-]{0,15}(?: \\p{L}{1,8})?)?(?<end>\\))?");

    /** An accounting format shows 0 as a dash. */
    private static final Pattern NO_MONEY = Pattern.compile("(\\p{Sc}) *-|- *(\\p{Sc})");

    /** A power, a fraction or the mark of a footnote is no further digit. The 2 of square metres follows a letter. */
    private static final Pattern RAISED_DIGIT = Pattern.compile("(?<![\\p{L}-])\\p{No}");

    private static final Pattern MONEY = Pattern.compile("[A-Z]{0,2}\\p{Sc}");
    private static final Pattern WITH_POINT = digitsWith("\\.", ",");
    private static final Pattern WITH_COMMA = digitsWith(",", ".");

    /** Groups have three digits, or in India two before the last three. */
    private static Pattern digitsWith(String decimal, String grouping) {
        return Pattern.compile("(\\d*+|[1-9]\\d{0,2}([' " + grouping + "])((\\d{3}\\2)*|(\\d\\d\\2)+)\\d{3})(" + decimal
                + "\\d*+)?([eE][-+]?\\d++)?");
    }

    /** The JDK's list is loaded only if a cell needs it. */
    private static final class Currencies {
        static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
                .map(Currency::getCurrencyCode)
                .collect(Collectors.toSet());
    }

    /** Takes a cell apart, if it is a number with one decimal mark or the other. */
    public static Optional<WrittenNumber> of(String cell) {
        if (cell.length() > LONGEST || RAISED_DIGIT.matcher(cell).find()) {
            return Optional.empty();
        }
        // This turns full-width digits and no-break spaces into plain ones.
        String text = Normalizer.normalize(cell, Normalizer.Form.NFKC)
                .replace('\u2212', '-')
                .replace('\u2019', '\'');
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            return parts.usePattern(NO_MONEY).matches()
                    ? Optional.of(new WrittenNumber(
                            "", false, "0", text.replace("-", "").strip()))
                    : Optional.empty();
        }
        UnaryOperator<String> part = name -> Objects.requireNonNullElse(parts.group(name), "");
        String signs = part.apply("before") + part.apply("after") + part.apply("closed") + part.apply("end");
        String currency = part.apply("currency");
        WrittenNumber number = new WrittenNumber(
                part.apply("limit").replace('\u2264', '<').replace('\u2265', '>'),
                signs.equals("-") || signs.equals("()"),
                part.apply("digits"),
                currency + part.apply("unit"));
        return Optional.of(number)
                .filter(any -> List.of("", "+", "-", "()").contains(signs)
                        && !text.startsWith("=")
                        && (currency.isEmpty() || isCurrency(currency))
                        && (number.allows('.') || number.allows(',')));
    }

    /** Returns whether a unit is money. */
    public static boolean isCurrency(String unit) {
        return MONEY.matcher(unit).matches() || (unit.length() == 3 && Currencies.CODES.contains(unit));
    }

    /** Returns a unit without the s of a plural, so that 1 year and 2 years share theirs. */
    public static String singular(String unit) {
        return unit.replaceFirst("(?<=^\\p{L}{3,15})s$", "");
    }

    /** Returns whether it has neither a limit nor a unit in letters, either of which a label may have too. */
    public boolean isOnlyNumber() {
        return limit.isEmpty() && (unit.isEmpty() || unit.equals("%") || isCurrency(unit));
    }

    /** Returns whether its digits make sense with a decimal mark. */
    public boolean allows(char decimalMark) {
        return (decimalMark == '.' ? WITH_POINT : WITH_COMMA).matcher(digits).matches();
    }

    /** Returns the decimal mark, if only one makes sense. */
    public Optional<Character> shownMark() {
        return allows('.') == allows(',') ? Optional.empty() : Optional.of(allows('.') ? '.' : ',');
    }

    /** Returns whether its value depends on a decimal mark that it does not show, as that of 1,234 does. */
    public boolean isAmbiguous() {
        return shownMark().isEmpty() && (digits.contains(".") || digits.contains(","));
    }

    /** Returns its value with a decimal mark that it allows. What lies below a positive limit counts as half of it. */
    public double value(char decimalMark) {
        StringBuilder plain = new StringBuilder();
        digits.chars()
                .filter(c -> c == decimalMark || ".,' ".indexOf(c) < 0)
                .forEach(c -> plain.append(c == decimalMark ? '.' : (char) c));
        double size = Double.parseDouble(plain.toString());
        return isNegative ? 0 - size : limit.equals("<") ? size / 2 : size;
    }
}
