package io.zonal.cli.sweep;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.zonal.api.BadInputException;
import io.zonal.cli.output.TextTable;
import io.zonal.formats.files.CsvText;
import io.zonal.simulation.sweep.Outcome;
import io.zonal.simulation.sweep.Run;
import io.zonal.simulation.sweep.Series;
import io.zonal.tables.Whitening;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The format of {@code runs.csv}: one line for each run, with all that defines it. The header names the version. */
final class RunRows {
    private static final List<String> HEADER = List.of(
            "estimator",
            "transform",
            "knownLink",
            "whiten",
            "chooseRank",
            "link",
            "inputs",
            "dimension",
            "samples",
            "seed",
            "status",
            "overlap",
            "rank",
            "seconds",
            "message",
            "cosines",
            "warnings");

    /** Version 1 ends before the cosines. Until a sweep that resumed it ends, longer lines follow its header. */
    private static final int FIRST_VERSION = HEADER.indexOf("cosines");

    private static final String BETWEEN = " | ";

    static final Comparator<Outcome> ORDER = Comparator.comparing(
            Outcome::run,
            Comparator.comparing((Run run) -> run.series().toString())
                    .thenComparingInt(Run::dimension)
                    .thenComparingLong(Run::samples)
                    .thenComparingLong(Run::seed));

    private static final int LONGEST_MESSAGE = 500;

    private RunRows() {}

    static String header() {
        return line(HEADER);
    }

    static String line(Outcome outcome) {
        Run run = outcome.run();
        Series series = run.series();
        boolean ok = outcome.status() == Outcome.Status.OK;
        return line(Stream.of(
                        series.estimator(),
                        series.transform(),
                        series.knownLink(),
                        word(series.whiten()),
                        series.choosesRank(),
                        series.link(),
                        series.inputs(),
                        run.dimension(),
                        run.samples(),
                        run.seed(),
                        word(outcome.status()),
                        ok ? outcome.overlap() : "",
                        ok ? outcome.rank() : "",
                        ok ? outcome.seconds() : "",
                        text(outcome.message()),
                        outcome.cosines().stream().map(Object::toString).collect(joining(" ")),
                        outcome.warnings().stream().map(RunRows::text).collect(joining(BETWEEN)))
                .map(Object::toString)
                .toList());
    }

    private static String text(String message) {
        return CsvText.inert(Ascii.truncate(TextTable.printable(message), LONGEST_MESSAGE, "..."));
    }

    private static String line(List<String> cells) {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
            csv.writeRecord(cells);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static List<Outcome> parse(byte[] bytes) throws IOException {
        List<Outcome> outcomes = new ArrayList<>();
        try (CsvReader<CsvRecord> records = CsvReader.builder()
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(new ByteArrayInputStream(bytes))) {
            for (CsvRecord record : records) {
                if (record.getStartingLineNumber() > 1) {
                    outcomes.add(outcome(record));
                } else if (!List.of(HEADER, HEADER.subList(0, FIRST_VERSION)).contains(record.getFields())) {
                    throw new BadInputException(
                            "these are not the runs of a sweep, or they are from a newer Zonal; choose another --out");
                }
            }
        } catch (CsvParseException e) {
            throw new BadInputException(e.getMessage() + "; remove that line to run it again", e);
        }
        return outcomes;
    }

    private static Outcome outcome(CsvRecord record) {
        UnaryOperator<String> cell =
                column -> record.getFieldCount() == FIRST_VERSION && HEADER.indexOf(column) >= FIRST_VERSION
                        ? ""
                        : record.getField(HEADER.indexOf(column));
        UnaryOperator<String> constant = column -> cell.apply(column).toUpperCase(Locale.ROOT);
        try {
            Series series = new Series(
                    cell.apply("estimator"),
                    cell.apply("transform"),
                    Boolean.parseBoolean(cell.apply("knownLink")),
                    Whitening.valueOf(constant.apply("whiten")),
                    Boolean.parseBoolean(cell.apply("chooseRank")),
                    cell.apply("link"),
                    cell.apply("inputs"));
            Run run = new Run(
                    series,
                    Integer.parseInt(cell.apply("dimension")),
                    Long.parseLong(cell.apply("samples")),
                    Long.parseLong(cell.apply("seed")));
            Outcome.Status status = Outcome.Status.valueOf(constant.apply("status"));
            return status == Outcome.Status.OK
                    ? new Outcome(
                            run,
                            status,
                            Double.parseDouble(cell.apply("overlap")),
                            Integer.parseInt(cell.apply("rank")),
                            Double.parseDouble(cell.apply("seconds")),
                            "",
                            Splitter.on(' ')
                                    .omitEmptyStrings()
                                    .splitToStream(cell.apply("cosines"))
                                    .map(Double::valueOf)
                                    .toList(),
                            Splitter.on(BETWEEN).omitEmptyStrings().splitToList(cell.apply("warnings")))
                    : Outcome.without(run, status, cell.apply("message"));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new BadInputException(
                    "line " + record.getStartingLineNumber() + " is damaged; remove it to run it again", e);
        }
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
