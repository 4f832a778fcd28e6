package io.zonal.api.spi;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A typed setting of a plugin, with its default.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
    private static final String AUTO = "auto";
    private static final int LONGEST_TEXT = 500;
    private static final int MOST_INTEGERS = 20;
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,9}");
    private static final Pattern REAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private final String name;
    private final String summary;
    private final String defaultText;
    private final String accepts;
    private final List<String> examples;
    private final Function<String, Optional<T>> parser;

    private Option(
            String name,
            String summary,
            String defaultText,
            String accepts,
            List<String> examples,
            Function<String, Optional<T>> parser) {
        if (!Spec.isName(name) || parser.apply(defaultText).isEmpty()) {
            throw new IllegalArgumentException("bad name or default in option " + name + "=" + defaultText);
        }
        this.name = name;
        this.summary = summary;
        this.defaultText = defaultText;
        this.accepts = accepts;
        this.examples = examples.stream()
                .distinct()
                .filter(text -> parser.apply(text).isPresent())
                .toList();
        this.parser = parser;
    }

    /** Declares a whole number from {@code min} to {@code max}. */
    public static Option<Integer> integer(String name, String summary, int byDefault, int min, int max) {
        return new Option<>(
                name,
                summary,
                "" + byDefault,
                "a whole number from " + min + " to " + max,
                Stream.of(byDefault, byDefault + 1, byDefault / 2, min, max)
                        .map(String::valueOf)
                        .toList(),
                text -> Optional.of(text)
                        .filter(INTEGER.asMatchPredicate())
                        .map(Integer::valueOf)
                        .filter(value -> value >= min && value <= max));
    }

    /** Declares a number from {@code min} to {@code max}. */
    public static Option<Double> real(String name, String summary, double byDefault, double min, double max) {
        return new Option<>(
                name,
                summary,
                plain(byDefault),
                "a number from " + plain(min) + " to " + plain(max),
                Stream.of(byDefault, byDefault / 2, byDefault + 0.25, min, max)
                        .map(Option::plain)
                        .toList(),
                text -> Optional.of(text)
                        .filter(REAL.asMatchPredicate())
                        .map(Double::valueOf)
                        .filter(value -> value >= min && value <= max));
    }

    /** Declares one of an enum's constants, written in lower case with hyphens. */
    public static <E extends Enum<E>> Option<E> choice(String name, String summary, E byDefault) {
        return choice(name, summary, byDefault, EnumSet.allOf(byDefault.getDeclaringClass()));
    }

    /** Declares one of only some of them. */
    public static <E extends Enum<E>> Option<E> choice(String name, String summary, E byDefault, Set<E> allowed) {
        List<E> all = allowed.stream().sorted().toList();
        return new Option<>(
                name,
                summary,
                word(byDefault),
                all.stream().map(Option::word).collect(joining(" or ")),
                all.stream().map(Option::word).toList(),
                text -> all.stream().filter(value -> word(value).equals(text)).findFirst());
    }

    /** Declares up to 20 whole numbers from {@code min} to {@code max}, joined by {@code /}. By default there are {@code none}. */
    public static Option<List<Integer>> integers(String name, String summary, int min, int max) {
        Option<Integer> each = integer(name, summary, min, min, max);
        return new Option<>(
                name,
                summary,
                "none",
                "none, or whole numbers from " + min + " to " + max + " joined by /",
                List.of(min + "/" + max),
                text -> {
                    String[] parts = text.equals("none") ? new String[0] : text.split("/", MOST_INTEGERS);
                    return Optional.of(Arrays.stream(parts)
                                    .flatMap(part -> each.parse(part).stream())
                                    .toList())
                            .filter(all -> all.size() == parts.length);
                });
    }

    /** Declares text of up to 500 characters, which the plugin checks. */
    public static Option<String> text(String name, String summary, String byDefault) {
        return new Option<>(
                name,
                summary,
                byDefault,
                "text of up to " + LONGEST_TEXT + " characters",
                List.of(byDefault),
                text -> Optional.of(text).filter(given -> given.length() <= LONGEST_TEXT));
    }

    /** Declares the spec of another plugin. One that holds a comma is written in parentheses. */
    public static Option<Spec> spec(String name, String summary, String byDefault) {
        return new Option<>(
                name,
                summary,
                byDefault,
                "a spec of up to " + LONGEST_TEXT + " characters, in parentheses if it holds a comma",
                List.of(byDefault),
                text -> Optional.of(text)
                        .filter(given -> given.length() <= LONGEST_TEXT)
                        .map(given -> Spec.parse(given.replaceFirst("^\\((.*)\\)$", "$1"))));
    }

    /** Returns this option with the further value {@code auto}, which is empty and becomes the default. */
    @SuppressWarnings("OptionalMapToOptional") // The outer Optional says "valid", the inner one "not auto".
    public Option<Optional<T>> orAuto() {
        return new Option<>(
                name,
                summary,
                AUTO,
                AUTO + " or " + accepts,
                examples,
                text -> text.equals(AUTO)
                        ? Optional.of(Optional.empty())
                        : parser.apply(text).map(Optional::of));
    }

    /** Returns the key. */
    public String name() {
        return name;
    }

    /** Returns what it does, in a few words. */
    public String summary() {
        return summary;
    }

    /** Returns the default, as a user would write it. */
    public String defaultText() {
        return defaultText;
    }

    /** Describes the values that it takes. */
    public String accepts() {
        return accepts;
    }

    /** Returns a few of those values, for tests: each choice, or numbers near the default and the ends of the range. */
    public List<String> examples() {
        return examples;
    }

    Optional<T> parse(String text) {
        return parser.apply(text);
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
