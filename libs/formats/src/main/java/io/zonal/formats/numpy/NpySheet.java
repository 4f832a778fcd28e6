package io.zonal.formats.numpy;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.formats.files.Archive;
import io.zonal.formats.files.Scratch;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.Sheet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** NumPy arrays, side by side. Their columns are named x1, x2, ..., y, and NaN is a missing value. */
public final class NpySheet implements Sheet {
    private final List<NpyArray> arrays;
    private final int width;
    private final List<String> warnings;

    /** Takes a table, or the predictors and then the labels. */
    public NpySheet(List<NpyArray> arrays, List<String> warnings) {
        this.arrays = arrays;
        this.width = arrays.stream().mapToInt(NpyArray::columns).sum();
        this.warnings = warnings;
        NpyArray last = arrays.get(arrays.size() - 1);
        if (last.rows() != arrays.get(0).rows()) {
            throw new BadInputException("x has " + arrays.get(0).rows() + " rows, but y has " + last.rows());
        }
        if (arrays.size() > 1 && last.columns() > 1) {
            throw new BadInputException("y must have one column, not " + last.columns());
        }
    }

    /** Opens the only array of an archive, or those named x and y, or of two the wider and then the other. */
    public static NpySheet inArchive(Archive archive, Scratch scratch) throws IOException {
        List<String> all =
                archive.names().stream().filter(name -> name.endsWith(".npy")).toList();
        List<String> named = Stream.of("x.npy", "y.npy")
                .flatMap(wanted -> all.stream().filter(wanted::equalsIgnoreCase).limit(1))
                .toList();
        if (named.size() < 2 && all.size() > 2) {
            throw new BadInputException(
                    "it is unclear which of " + Names.listed(all) + " to use; name the arrays X and y");
        }
        List<Map.Entry<String, NpyArray>> arrays = new ArrayList<>();
        for (String name : named.size() == 2 ? named : all) {
            arrays.add(Map.entry(name, new NpyArray(scratch.write(out -> archive.unpack(name, out)))));
        }
        if (named.size() < 2 && arrays.size() == 2) {
            arrays.sort(Comparator.comparingInt(array -> -array.getValue().columns()));
        }
        return new NpySheet(
                arrays.stream().map(Map.Entry::getValue).toList(),
                all.size() == 1 || all.size() == named.size()
                        ? List.of()
                        : List.of("of " + Names.listed(all) + ", "
                                + arrays.get(0).getKey() + " was taken as the predictors, and "
                                + arrays.get(1).getKey() + " as the target"));
    }

    @Override
    public List<Field> fields() {
        return Names.numbered(width).stream()
                .map(name -> new Field(name, Field.Type.NUMBER))
                .toList();
    }

    @Override
    public boolean isNamed() {
        return false;
    }

    @Override
    public List<Notice> notices() {
        return warnings.stream().map(Notice::new).toList();
    }

    @Override
    public void forEach(Consumer<Row> reader) {
        try {
            read(reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void read(Consumer<Row> reader) throws IOException {
        long rows = arrays.get(0).rows();
        int chunk = (int) Math.min(rows, arrays.get(0).chunk());
        List<ByteBuffer> buffers =
                arrays.stream().map(array -> array.newBuffer(chunk)).toList();
        Cursor cursor = new Cursor(chunk);
        while (cursor.row < rows) {
            int count = (int) Math.min(chunk, rows - cursor.row);
            int offset = 0;
            for (int k = 0; k < arrays.size(); k++) {
                arrays.get(k).read(cursor.row, count, buffers.get(k), cursor.values, offset, width);
                offset += arrays.get(k).columns();
            }
            for (cursor.start = 0; cursor.start < count * width; cursor.start += width, cursor.row++) {
                reader.accept(cursor);
            }
        }
    }

    private final class Cursor implements Row {
        private final double[] values;
        private long row;
        private int start;

        Cursor(int chunk) {
            values = new double[chunk * width];
        }

        @Override
        public String place() {
            return "row " + (row + 1);
        }

        @Override
        public long position() {
            return row + 1;
        }

        @Override
        public boolean isGap(int column) {
            return Double.isNaN(number(column));
        }

        @Override
        public double number(int column) {
            return values[start + column];
        }

        @Override
        public boolean copyNumbers(int[] columns, double limit, double[] into) {
            for (int k = 0; k < columns.length; k++) {
                into[k] = values[start + columns[k]];
                if (!(Math.abs(into[k]) < limit)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public String text(int column) {
            return Cells.textOf(number(column));
        }
    }
}
