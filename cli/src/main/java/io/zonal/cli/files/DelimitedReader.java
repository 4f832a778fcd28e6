package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Table;
import io.zonal.api.data.TableBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads a table of numbers from delimited text. */
final class DelimitedReader {
    private final Header header;
    private final char decimalMark;
    private final TargetSplit split;
    private final boolean hasClasses;
    private final double[] row;
    private final ThousandsWatch thousands;

    private DelimitedReader(Dialect dialect, Optional<String> target) {
        this.header = Header.of(dialect);
        this.decimalMark = dialect.decimalMark();
        this.split = new TargetSplit(header.names(), target);
        this.hasClasses = dialect.holdsText(header.positions().get(split.target()), header.firstDataLine());
        this.row = new double[header.names().size()];
        this.thousands = new ThousandsWatch(row.length, decimalMark, dialect.separator());
        header.warnings().forEach(split.builder()::warn);
    }

    static Table read(Path file, Optional<String> target) throws IOException {
        Dialect dialect = Dialect.of(file);
        DelimitedReader reader = new DelimitedReader(dialect, target);
        Line.forEach(file, dialect.separator(), line -> {
            if (line.number() >= reader.header.firstDataLine()) {
                reader.add(line);
            }
            return true;
        });
        reader.thousands.warnings(reader.header.names()).forEach(reader.split.builder()::warn);
        return reader.split.builder().build();
    }

    private void add(Line line) {
        List<String> cells = line.cells();
        int end = header.positions().get(row.length - 1) + 1;
        // Separators after the last column are harmless, unless a short line could be a shifted one.
        boolean overhang =
                cells.size() > end && !cells.subList(end, cells.size()).stream().allMatch(String::isEmpty);
        if (cells.size() < end || overhang) {
            throw new BadInputException(
                    "line " + line.number() + " has " + cells.size() + " cells, but the table has " + end + " columns");
        }
        for (int position : header.gaps()) {
            if (position < cells.size() && !cells.get(position).isEmpty()) {
                throw new BadInputException("line " + line.number() + " has a value in column " + (position + 1)
                        + ", which has no name and starts empty; name the columns in a first line");
            }
        }
        for (int j = 0; j < row.length; j++) {
            String cell = hasClasses && j == split.target()
                    ? ""
                    : cells.get(header.positions().get(j));
            row[j] = Cells.number(cell, decimalMark);
            if (!(Math.abs(row[j]) <= TableBuilder.MAX_MAGNITUDE) && !Cells.isMissing(cell)) {
                throw new BadInputException("line " + line.number() + ", column '"
                        + header.names().get(j) + "': '" + (cell.length() > 40 ? cell.substring(0, 40) + "..." : cell)
                        + "' " + fault(cell, row[j]));
            }
            if (!Double.isNaN(row[j])) {
                thousands.see(j, cell);
            }
        }
        String label = cells.get(header.positions().get(split.target()));
        if (hasClasses && Cells.isClass(label)) {
            split.add(row, label);
        } else {
            split.add(row);
        }
    }

    private String fault(String cell, double value) {
        if (!Double.isNaN(value)) {
            return "is beyond the limit of " + TableBuilder.MAX_MAGNITUDE;
        }
        if (cell.matches("(?i)[+-]?inf(inity)?")) {
            return "is not a finite number";
        }
        return Cells.looksNumeric(cell.replaceAll("[., ]", "")) && cell.contains(decimalMark == '.' ? "," : ".")
                ? "is not a number with the decimal mark '" + decimalMark
                        + "'; use one mark throughout, and no thousands separators"
                : "is not a number";
    }
}
