package io.zonal.formats.write;

import io.zonal.api.BadInputException;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Table;
import io.zonal.formats.files.StagedFile;
import io.zonal.formats.numpy.NpyHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;
import java.util.Locale;

/**
 * Writes rows a block at a time, with the label last, in digits or bits that read back exactly.
 *
 * @param table gives the names
 */
public record TableWriter(Table table, long rows, Iterator<RawBlock> blocks) {
    /** Writes the format that the file's name gives. */
    public void writeTo(StagedFile file) {
        String name = file.destination().toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".npy")) {
            file.write(this::npy);
        } else if (name.endsWith(".csv")) {
            file.writeText(this::csv);
        } else {
            throw new BadInputException(
                    "cannot tell the format of " + file.destination() + "; end its name with .csv or .npy");
        }
    }

    private void csv(Writer out) throws IOException {
        out.write(String.join(",", table.features()) + "," + table.target() + "\n");
        while (blocks.hasNext()) {
            RawBlock block = blocks.next();
            for (int r = 0; r < block.rows(); r++) {
                for (int j = 0; j < block.dimension(); j++) {
                    out.write(Double.toString(block.column(j)[r]));
                    out.write(',');
                }
                out.write(block.labels()[r] + "\n");
            }
        }
    }

    private void npy(OutputStream out) throws IOException {
        int columns = table.features().size() + 1;
        out.write(NpyHeader.ofDoubles(rows, columns));
        ByteBuffer row = ByteBuffer.allocate(Double.BYTES * columns).order(ByteOrder.LITTLE_ENDIAN);
        while (blocks.hasNext()) {
            RawBlock block = blocks.next();
            for (int r = 0; r < block.rows(); r++) {
                for (int j = 0; j < columns; j++) {
                    row.putDouble(Double.BYTES * j, j < block.dimension() ? block.column(j)[r] : block.labels()[r]);
                }
                out.write(row.array());
            }
        }
    }
}
