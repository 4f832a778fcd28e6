package io.zonal.api.store;

import io.zonal.api.BadInputException;
import io.zonal.api.data.RawBlock;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.util.Arrays;

/**
 * Raw blocks in a temporary file. Where the system allows, it has no name once it is open, so it goes with the process
 * however that ends. It is not a channel, as cancelling one fit would close that for all.
 */
final class BlockFile {
    private final int dimension;
    private final File folder;
    private final RandomAccessFile file;
    private long rows;

    BlockFile(int dimension) {
        this.dimension = dimension;
        this.folder = new File(System.getProperty("java.io.tmpdir"));
        try {
            File name =
                    Files.createTempFile(folder.toPath(), "zonal-", ".blocks").toFile();
            this.file = new RandomAccessFile(name, "rw");
            if (!name.delete()) {
                name.deleteOnExit();
            }
        } catch (IOException e) {
            throw fault(e);
        }
    }

    /** Adds a block. All but the last are full. */
    synchronized void add(RawBlock block) {
        byte[] bytes = buffer(block.rows());
        DoubleBuffer values = doubles(bytes);
        for (int j = 0; j < dimension; j++) {
            values.put(block.column(j));
        }
        values.put(block.labels());
        try {
            file.write(bytes);
        } catch (IOException e) {
            BadInputException fault = fault(e);
            try {
                file.close();
            } catch (IOException also) {
                fault.addSuppressed(also);
            }
            throw fault;
        }
        rows += block.rows();
    }

    RawBlock read(long position) {
        byte[] bytes;
        int count;
        synchronized (this) {
            count = (int) Math.min(RawBlock.MAX_ROWS, rows - position * RawBlock.MAX_ROWS);
            bytes = buffer(count);
            try {
                file.seek(position * RawBlock.MAX_ROWS * (dimension + 1L) * Double.BYTES);
                file.readFully(bytes);
            } catch (IOException e) {
                throw fault(e);
            }
        }
        DoubleBuffer values = doubles(bytes);
        double[][] columns = new double[dimension][count];
        double[] labels = new double[count];
        Arrays.stream(columns).forEachOrdered(values::get);
        values.get(labels);
        return new RawBlock(columns, labels);
    }

    private byte[] buffer(int count) {
        return new byte[count * (dimension + 1) * Double.BYTES];
    }

    private static DoubleBuffer doubles(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asDoubleBuffer();
    }

    private BadInputException fault(IOException cause) {
        return new BadInputException(
                "the table is too large for the heap, and cannot be kept in " + folder + ": " + cause.getMessage()
                        + "; make room there, or name another folder with -Djava.io.tmpdir",
                cause);
    }
}
