package io.zonal.formats.text;

import io.zonal.api.Notice;
import io.zonal.tables.source.Cells;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds back the lines that may close a table, such as a row named Total, until a row of data shows that they do not. */
final class Footer {
    private static final Pattern TOTAL = Pattern.compile(
            "(?iu)\\**((grand |sub)?totals?|sum|summe|gesamt|\u5408\u8a08|\u5408\u8ba1|\u603b\u8ba1|\u0438\u0442\u043e\u0433\u043e):?\\**");
    private static final Pattern CENTRE = Pattern.compile("(?i)(mean|average|median):?");

    /** These count only below another summary. */
    private static final Pattern STATISTIC =
            Pattern.compile("(?i)(s\\.?[de]|std?\\.? ?(dev)?|min(imum)?|max(imum)?|count|variance)[.:]?");

    /** The end of a block of Markdown, a rule, or the count that database shells print. */
    private static final Pattern CLOSING = Pattern.compile("```|~~~|[-+=]{3,}|\\(\\d+ rows?\\)");

    private static final int LONGEST = 16;
    private static final int MOST_LINES = 16;

    private final boolean isForFit;
    private final Consumer<Fields> reader;
    private final List<Fields> held = new ArrayList<>();

    /** A name that occurs among the data is an ordinary level. */
    private final Set<String> levels = new HashSet<>();

    private final List<Notice> ofKept = new ArrayList<>();

    /** New rows may be few, so that a level such as Average is last by chance. Only a fit takes it for a summary. */
    Footer(boolean isForFit, Consumer<Fields> reader) {
        this.isForFit = isForFit;
        this.reader = reader;
    }

    void add(Fields line) {
        if (held.isEmpty() ? !begins(line) : !continues(line)) {
            release();
            reader.accept(line);
        } else if (held.size() < MOST_LINES) {
            held.add(line.snapshot());
        } else if (!line.isBlank()) {
            release();
            reader.accept(line);
        }
    }

    private boolean begins(Fields line) {
        int first = line.firstFilled();
        if (first < 0 || (line.count() > 1 && (line.length(first) > LONGEST || line.startsWithDigit(first)))) {
            return false;
        }
        String label = label(line);
        return (!levels.contains(label)
                        && (TOTAL.matcher(label).matches()
                                || (isForFit && CENTRE.matcher(label).matches())))
                || (line.count() == 1 && CLOSING.matcher(label).matches());
    }

    /** A note in one cell may follow, and so may other summaries, each once. */
    private boolean continues(Fields line) {
        String label = label(line);
        Line copy = line.copy();
        return (copy.filled() <= 1 && copy.numeric() == 0)
                || (Stream.of(TOTAL, CENTRE, STATISTIC)
                                .anyMatch(kind -> kind.matcher(label).matches())
                        && !levels.contains(label)
                        && held.stream().noneMatch(other -> label(other).equals(label)));
    }

    private static String label(Fields line) {
        return line.isBlank() ? "" : line.text(line.firstFilled());
    }

    private void release() {
        for (int k = 0; k < held.size(); k++) {
            Fields line = held.get(k);
            if (levels.add(label(line)) && TOTAL.matcher(label(line)).matches()) {
                ofKept.add(new Notice(
                        named(line) + ", but data follow it, so such rows were kept; delete them if they are sums"));
            }
            reader.accept(line);
        }
        held.clear();
    }

    /** Hands over the held lines that have so many cells, as any new row that can be scored must be. */
    void handOver(Consumer<Fields> summaries, int width) {
        List<Fields> whole = held.stream()
                .filter(line -> line.count() >= width
                        && !line.isBlank()
                        && !CLOSING.matcher(label(line)).matches())
                .toList();
        whole.stream()
                .limit(1)
                .forEach(line -> ofKept.add(new Notice(named(line) + ", and may be a summary of the others")));
        whole.forEach(summaries);
        held.removeAll(whole);
    }

    /** Names the totals that were kept, and the rows that are still held back. */
    List<Notice> notices() {
        return Stream.concat(
                        ofKept.stream(),
                        held.stream()
                                .filter(line -> !line.isBlank()
                                        && !CLOSING.matcher(label(line)).matches())
                                .limit(1)
                                .map(
                                        line -> new Notice(
                                                named(line)
                                                        + ", so it was left out as a summary, with any lines below it; rename it if it is data")))
                .toList();
    }

    private static String named(Fields line) {
        return "line " + line.line() + " is named " + Cells.quoted(label(line));
    }
}
