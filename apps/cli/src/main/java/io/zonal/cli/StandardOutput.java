package io.zonal.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import org.apache.commons.io.output.ProxyOutputStream;

/** Standard output, which ends the command quietly when a reader such as {@code head} has had enough. */
final class StandardOutput extends ProxyOutputStream {
    private boolean left;

    static final class ReaderLeft extends RuntimeException {}

    StandardOutput() {
        super(new FileOutputStream(FileDescriptor.out));
    }

    @Override
    protected void handleIOException(IOException fault) throws IOException {
        if (!"Broken pipe".equals(fault.getMessage())) {
            throw fault;
        }
        if (!left) {
            left = true;
            throw new ReaderLeft();
        }
    }
}
