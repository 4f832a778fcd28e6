package io.zonal.api.spi;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A plugin's name with its settings, written {@code name} or {@code name:key=value,key=value}. */
public final class Spec {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]*");

    private static final Pattern COMMA = Pattern.compile(",");

    /** A plus that is not the sign of a number or of its exponent. */
    private static final Pattern PLUS = Pattern.compile("\\+(?![\\d.])");

    private final String name;
    private final Map<String, String> settings;

    private Spec(String name, Map<String, String> settings) {
        this.name = name;
        this.settings = settings;
    }

    /** Reads a spec. A value may contain commas inside parentheses. */
    public static Spec parse(String text) {
        int colon = text.indexOf(':');
        String name = (colon < 0 ? text : text.substring(0, colon)).strip();
        Map<String, String> settings = new LinkedHashMap<>();
        for (String setting : colon < 0 ? List.<String>of() : split(text.substring(colon + 1), COMMA)) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw new BadInputException("in '" + text + "', expected key=value but found '" + setting + "'");
            }
            if (settings.put(parts[0].strip(), parts[1].strip()) != null) {
                throw new BadInputException("in '" + text + "', '" + parts[0].strip() + "' is set twice");
            }
        }
        return new Spec(name, settings);
    }

    /** Reads one or more specs that are joined by {@code +}. */
    public static List<Spec> parseChain(String text) {
        return split(text, PLUS).stream().map(Spec::parse).toList();
    }

    /** Returns whether a word can name a plugin or an option: lower-case letters, digits and hyphens. */
    public static boolean isName(String word) {
        return NAME.matcher(word).matches();
    }

    private static List<String> split(String text, Pattern separator) {
        Matcher matcher = separator.matcher(text);
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (depth == 0 && matcher.region(i, text.length()).lookingAt()) {
                parts.add(text.substring(start, i));
                start = i + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    /** Returns the plugin's name. */
    public String name() {
        return name;
    }

    /** Returns this spec with one setting added or replaced. */
    public Spec with(String key, String value) {
        Map<String, String> changed = new LinkedHashMap<>(settings);
        changed.put(key, value);
        return new Spec(name, changed);
    }

    List<String> keys() {
        return List.copyOf(settings.keySet());
    }

    Optional<String> value(String key) {
        return Optional.ofNullable(settings.get(key));
    }

    @Override
    public String toString() {
        return settings.isEmpty()
                ? name
                : settings.entrySet().stream()
                        .map(setting -> setting.getKey() + "=" + setting.getValue())
                        .collect(joining(",", name + ":", ""));
    }
}
