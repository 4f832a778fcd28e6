package io.zonal.cli;

import io.zonal.api.BadInputException;
import io.zonal.formats.TableFile;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that override what is guessed about a file. */
public final class FormatFlags {
    @Option(
            names = "--encoding",
            order = 50,
            paramLabel = "NAME",
            description = "Such as windows-1252. Default: UTF-8, or what a byte-order mark says.")
    private @Nullable String encoding;

    @Option(
            names = "--separator",
            order = 51,
            paramLabel = "C",
            description = "One character, or tab, or space for any run of spaces. Default: guessed.")
    private @Nullable String separator;

    @Option(
            names = "--decimal",
            order = 52,
            paramLabel = "C",
            description = "The decimal mark: a point or a comma. Default: guessed.")
    private @Nullable Character decimal;

    @Option(
            names = "--header",
            order = 53,
            negatable = true,
            description = "Whether the first line of the table holds names. Default: guessed.")
    private @Nullable Boolean header;

    @Option(
            names = "--skip",
            order = 54,
            paramLabel = "N",
            description = "The lines above the table. Default: guessed.")
    private @Nullable Long skip;

    @Option(
            names = "--sheet",
            order = 55,
            paramLabel = "NAME",
            description = "The sheet of a workbook. Default: the first visible one.")
    private @Nullable String sheet;

    /** Returns a file that is read as the flags say. */
    TableFile open(Path path) {
        TableFile file = TableFile.of(path);
        file = encoding == null ? file : file.withEncoding(charset(encoding));
        file = separator == null ? file : file.withSeparator(character(separator));
        file = decimal == null ? file : file.withDecimalMark(decimal);
        file = header == null ? file : file.withHeader(header);
        file = skip == null ? file : file.withLinesAbove(skip);
        return sheet == null ? file : file.withSheet(sheet);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw new BadInputException(
                    "there is no encoding '" + name + "'; try --encoding windows-1252, or utf-16", unknown);
        }
    }

    private static char character(String separator) {
        String given = switch (separator) {
            case "tab", "\\t" -> "\t";
            case "space" -> " ";
            default -> separator;
        };
        if (given.length() != 1) {
            throw new BadInputException("--separator takes one character, tab or space, not '" + separator + "'");
        }
        return given.charAt(0);
    }

    /** Refuses every flag. */
    public void requireUnused(String kind) {
        if (Stream.of(encoding, separator, decimal, header, skip, sheet).anyMatch(Objects::nonNull)) {
            throw new BadInputException(
                    "--encoding, --separator, --decimal, --header, --skip and --sheet do not apply to " + kind);
        }
    }
}
