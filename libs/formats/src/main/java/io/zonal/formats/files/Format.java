package io.zonal.formats.files;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** What the user said about a file, in place of what would be guessed. */
public record Format(
        Optional<Charset> encoding,
        Optional<Character> separator,
        Optional<Character> decimalMark,
        Optional<Boolean> header,
        Optional<Long> linesAbove,
        Optional<String> sheet) {
    /** Guesses everything. */
    public static final Format GUESSED = new Format(
            Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    /** Checks the values. */
    public Format {
        if (separator.filter(given -> "\"\r\n".indexOf(given) >= 0).isPresent()) {
            throw new BadInputException("neither a quote nor a line break can separate cells")
                    .mendedBy(Setting.SEPARATOR);
        }
        if (decimalMark.filter(mark -> mark != '.' && mark != ',').isPresent()) {
            throw new BadInputException("the decimal mark is a point or a comma, not '" + decimalMark.get() + "'")
                    .mendedBy(Setting.DECIMAL);
        }
        if (linesAbove.orElse(0L) < 0) {
            throw new BadInputException("the lines above the table must be 0 or more, not " + linesAbove.get())
                    .mendedBy(Setting.SKIP);
        }
    }

    /** Returns the encoding of text that has no byte-order mark. */
    public Charset charset() {
        return encoding.orElse(StandardCharsets.UTF_8);
    }

    /** Returns the separators that the file may have. */
    public List<Character> separators() {
        return separator.map(List::of).orElse(List.of(',', ';', '\t', '|', ' '));
    }

    /** Refuses the settings that would do nothing for a kind of file. */
    public void allowOnly(String kind, Setting... allowed) {
        List<Setting> useful = List.of(allowed);
        refuse(encoding, Setting.ENCODING, "an encoding", kind, useful);
        refuse(separator, Setting.SEPARATOR, "a separator", kind, useful);
        refuse(decimalMark, Setting.DECIMAL, "a decimal mark", kind, useful);
        refuse(header, Setting.HEADER, "a header", kind, useful);
        refuse(linesAbove, Setting.SKIP, "skipping lines", kind, useful);
        refuse(sheet, Setting.SHEET, "a sheet", kind, useful);
    }

    private static void refuse(Optional<?> value, Setting setting, String words, String kind, List<Setting> useful) {
        if (value.isPresent() && !useful.contains(setting)) {
            throw new BadInputException(words + " does not apply to " + kind).mendedBy(setting);
        }
    }

    /** Returns the same, with names in the first line. */
    public Format withNames() {
        return new Format(encoding, separator, decimalMark, Optional.of(true), linesAbove, sheet);
    }

    /** Returns the format of the CSV that a sheet of a workbook is turned into. */
    public Format ofWorksheet(String name) {
        return new Format(Optional.empty(), Optional.of(','), decimalMark, header, linesAbove, Optional.of(name));
    }
}
