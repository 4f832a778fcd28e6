package io.zonal.cli.output;

import com.google.common.base.Ascii;
import java.io.PrintWriter;

/** One line that is rewritten in place, and wiped before anything else is printed. */
public final class ProgressLine implements AutoCloseable {
    private static final int WIDTH = 78;

    private final PrintWriter terminal;
    private final boolean enabled;
    private int shown;

    /** Shows nothing unless it is enabled. */
    public ProgressLine(PrintWriter terminal, boolean enabled) {
        this.terminal = terminal;
        this.enabled = enabled;
    }

    /** Replaces the line. */
    public synchronized void show(String text) {
        if (enabled) {
            String line = Ascii.truncate(TextTable.printable(text), WIDTH, "...");
            terminal.print("\r" + " ".repeat(shown) + "\r" + line);
            terminal.flush();
            shown = line.length();
        }
    }

    @Override
    public void close() {
        show("");
    }
}
