package io.zonal.tables.source;

import java.util.Optional;

/** A row that reads as another does, except where a subclass says otherwise. */
public abstract class ForwardingRow implements Row {
    /** The other. */
    protected final Row row;

    /** Takes the other. */
    protected ForwardingRow(Row row) {
        this.row = row;
    }

    @Override
    public String place() {
        return row.place();
    }

    @Override
    public long position() {
        return row.position();
    }

    @Override
    public boolean isGap(int column) {
        return row.isGap(column);
    }

    @Override
    public double number(int column) {
        return row.number(column);
    }

    @Override
    public String text(int column) {
        return row.text(column);
    }

    @Override
    public Optional<Character> decimalMark(int column) {
        return row.decimalMark(column);
    }

    @Override
    public boolean mayBeCode(int column) {
        return row.mayBeCode(column);
    }

    @Override
    public boolean isSummary() {
        return row.isSummary();
    }
}
