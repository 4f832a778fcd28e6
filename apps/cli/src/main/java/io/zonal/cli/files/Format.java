package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that override what is guessed about a file. */
public final class Format {
    @Option(
            names = "--encoding",
            order = 50,
            paramLabel = "NAME",
            description = "Such as windows-1252. Default: UTF-8, or what a byte-order mark says.")
    @Nullable
    String encoding;

    @Option(
            names = "--separator",
            order = 51,
            paramLabel = "C",
            description = "One character, or tab, or space for any run of spaces. Default: guessed.")
    @Nullable
    String separator;

    @Option(
            names = "--decimal",
            order = 52,
            paramLabel = "C",
            description = "The decimal mark: a point or a comma. Default: guessed.")
    @Nullable
    Character decimal;

    @Option(
            names = "--header",
            order = 53,
            negatable = true,
            description = "Whether the first line of the table holds names. Default: guessed.")
    @Nullable
    Boolean header;

    @Option(
            names = "--skip",
            order = 54,
            paramLabel = "N",
            description = "The lines above the table. Default: guessed.")
    @Nullable
    Long skip;

    @Option(
            names = "--sheet",
            order = 55,
            paramLabel = "NAME",
            description = "The sheet of a workbook. Default: the first visible one.")
    @Nullable
    String sheet;

    Charset charset() {
        try {
            return encoding == null ? StandardCharsets.UTF_8 : Charset.forName(encoding);
        } catch (IllegalArgumentException unknown) {
            throw new BadInputException(
                    "there is no encoding '" + encoding + "'; try --encoding windows-1252, or utf-16", unknown);
        }
    }

    /** Returns the separators that the file may have. */
    List<Character> separators() {
        if (separator == null) {
            return List.of(',', ';', '\t', '|', ' ');
        }
        String given = switch (separator) {
            case "tab", "\\t" -> "\t";
            case "space" -> " ";
            default -> separator;
        };
        if (!given.matches("[^\"\r\n]")) {
            throw new BadInputException("--separator takes one character, tab or space, not '" + separator + "'");
        }
        return List.of(given.charAt(0));
    }

    Optional<Character> decimalMark() {
        if (decimal != null && decimal != '.' && decimal != ',') {
            throw new BadInputException("--decimal takes a point or a comma, not '" + decimal + "'");
        }
        return Optional.ofNullable(decimal);
    }

    long linesAbove() {
        if (skip != null && skip < 0) {
            throw new BadInputException("--skip must be 0 or more, not " + skip);
        }
        return Objects.requireNonNullElse(skip, 0L);
    }

    /** Refuses the flags that would do nothing for a kind of file. */
    void allowOnly(String kind, String... flags) {
        Map<String, @Nullable Object> given = new TreeMap<>();
        given.put("--encoding", encoding);
        given.put("--separator", separator);
        given.put("--decimal", decimal);
        given.put("--header", header);
        given.put("--skip", skip);
        given.put("--sheet", sheet);
        given.forEach((flag, value) -> {
            if (value != null && !List.of(flags).contains(flag)) {
                throw new BadInputException(flag + " does not apply to " + kind);
            }
        });
    }

    /** Refuses every flag. */
    public void requireUnused(String kind) {
        allowOnly(kind);
    }

    /** Returns the format of the CSV that a sheet of a workbook is turned into. */
    Format ofWorksheet() {
        Format csv = new Format();
        csv.separator = ",";
        csv.decimal = '.';
        csv.header = header;
        csv.skip = skip;
        return csv;
    }
}
