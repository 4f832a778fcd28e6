package io.zonal.cli.files;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.zonal.api.BadInputException;
import io.zonal.api.data.Table;
import io.zonal.runner.Model;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Applies a model to each row of a sheet, and writes one row of CSV for it. */
public final class ScoredRows {
    private static final int NAMED_FAULTS = 3;

    private final Model model;
    private final List<String> header;
    private final Function<double[], List<String>> cells;
    private final List<String> faults = new ArrayList<>();
    private long rows;
    private long failed;

    /** Takes the names of the output's columns, and the cells for the predictors of a row. */
    public ScoredRows(Model model, List<String> header, Function<double[], List<String>> cells) {
        this.model = model;
        this.header = header;
        this.cells = cells;
    }

    /** Leaves empty each row that cannot be scored, and returns the warnings. */
    public List<String> write(Sheet sheet, Writer out) throws IOException {
        List<String> warnings = new ArrayList<>();
        List<Encoder.Input> inputs = Encoder.inputsOf(model);
        Encoder encoder = new Encoder(
                inputs, match(inputs.stream().map(Encoder.Input::name).toList(), sheet, warnings));
        // A lone empty cell is quoted, as readers skip an empty line.
        CsvWriter.CsvWriterBuilder format = CsvWriter.builder().lineDelimiter(LineDelimiter.LF);
        CsvWriter csv = (header.size() == 1 ? format.quoteStrategy(QuoteStrategies.EMPTY) : format).build(out);
        csv.writeRecord(header.stream().map(CsvText::inert).toList());
        sheet.forEach(row -> csv.writeRecord(score(row, encoder)));
        csv.flush();
        if (sheet.isNamed()) {
            warnings.addAll(sheet.warnings());
        }
        if (failed > 0) {
            warnings.add(failed + " of " + rows + " rows could not be scored and were left empty: "
                    + String.join("; ", faults) + (failed > faults.size() ? "; ..." : ""));
        }
        return warnings;
    }

    private int[] match(List<String> features, Sheet sheet, List<String> warnings) {
        List<String> names = sheet.names();
        if (!sheet.isNamed()) {
            boolean numbered = features.equals(Table.numberedFeatures(features.size()));
            if (names.size() == features.size() || (numbered && names.size() == features.size() + 1)) {
                if (!numbered) {
                    warnings.add("the columns have no names, so they were taken to be " + Names.listed(features));
                }
                return IntStream.range(0, features.size()).toArray();
            }
            if (!names.containsAll(features)) {
                throw new BadInputException("the " + names.size() + " columns have no names, and the model needs "
                        + Names.listed(features));
            }
        }
        if (!sheet.isNamed()) {
            warnings.add("the columns have no names, so " + Names.listed(features) + " were found by their positions");
        }
        List<String> absent =
                features.stream().filter(name -> !names.contains(name)).toList();
        if (!absent.isEmpty()) {
            throw new BadInputException(
                    "the model needs " + Names.listed(absent) + ", but the columns are " + Names.listed(names));
        }
        return features.stream().mapToInt(names::indexOf).toArray();
    }

    private List<String> score(Sheet.Row row, Encoder encoder) {
        rows++;
        try {
            return cells.apply(encoder.encode(row));
        } catch (BadInputException fault) {
            String cause = String.valueOf(fault.getMessage());
            if (failed++ < NAMED_FAULTS) {
                faults.add(cause.startsWith(row.place()) ? cause : row.place() + ": " + cause);
            }
            return Collections.nCopies(header.size(), "");
        }
    }
}
