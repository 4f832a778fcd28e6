package io.zonal.cli.files;

import io.zonal.api.data.RawBlock;
import io.zonal.runner.Simulation;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;

/** Writes simulated rows a block at a time, in digits or bits that read back exactly. */
final class TableWriters {
    private TableWriters() {}

    static void csv(Simulation simulation, Writer out) throws IOException {
        out.write(String.join(",", simulation.features()) + "," + simulation.target() + "\n");
        for (Iterator<RawBlock> blocks = simulation.blocksInOrder(); blocks.hasNext(); ) {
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

    static void npy(Simulation simulation, OutputStream out) throws IOException {
        int columns = simulation.features().size() + 1;
        out.write(NpyHeader.ofDoubles(simulation.rows(), columns));
        ByteBuffer row = ByteBuffer.allocate(Double.BYTES * columns).order(ByteOrder.LITTLE_ENDIAN);
        for (Iterator<RawBlock> blocks = simulation.blocksInOrder(); blocks.hasNext(); ) {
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
