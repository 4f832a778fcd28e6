package io.zonal.tables.source;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * The columns whose numbers are not plain, by name.
 *
 * @param byName how each of them is written
 */
public record NumberForms(Map<String, NumberForm> byName) implements Serializable {
    /** All numbers are plain. */
    public static final NumberForms NONE = new NumberForms(Map.of());

    /** What is assumed about a cell of a new row. */
    public enum Assumption {
        LIMIT("a value below a detection limit was read as half the limit, and one above it as the limit"),
        PERCENT("numbers that had a percent sign in the fit have none, and were read so that 48 means 48%"),
        OTHER_MARK("cells such as 1,234 were read with this table's decimal mark, which is not that of the fit");

        private final String words;

        Assumption(String words) {
            this.words = words;
        }

        /** Returns it as a warning, given its count in each column. */
        public Notice notice(Map<String, Long> counts) {
            return new Notice(words + " (" + Names.counted(counts) + ")");
        }
    }

    /** Returns what reads the rows from which these forms were learned. */
    public UnaryOperator<Row> onTrainingRows(List<String> names) {
        if (byName.isEmpty()) {
            return (UnaryOperator<Row> & Serializable) row -> row;
        }
        return (UnaryOperator<Row> & Serializable) given -> new ForwardingRow(given) {
            @Override
            public double number(int column) {
                NumberForm form = byName.get(names.get(column));
                return form == null
                        ? row.number(column)
                        : form.read(row, column, names.get(column), form.decimalMark());
            }
        };
    }

    /**
     * Returns a new row that is read alike. Its source may have been saved in another way, so the decimal mark that it shows comes
     * first, and a column that was plain may now have thousands marks, a currency or a detection limit. A watcher
     * learns of each assumption, with its column.
     */
    public Row onNewRow(Row given, List<String> names, BiConsumer<Assumption, String> watcher) {
        return new ForwardingRow(given) {
            @Override
            public double number(int column) {
                NumberForm form = byName.get(names.get(column));
                if (form != null) {
                    return read(form, column);
                }
                try {
                    return row.number(column);
                } catch (BadInputException notPlain) {
                    if (WrittenNumber.of(row.text(column)).isEmpty()) {
                        throw notPlain;
                    }
                    return read(new NumberForm('.', ""), column);
                }
            }

            private double read(NumberForm form, int column) {
                Optional<WrittenNumber> number = WrittenNumber.of(row.text(column));
                char mark = row.decimalMark(column)
                        .or(() -> number.flatMap(WrittenNumber::shownMark))
                        .orElse(form.decimalMark());
                number.ifPresent(written -> {
                    if (!written.limit().isEmpty()) {
                        watcher.accept(Assumption.LIMIT, names.get(column));
                    } else if (form.unit().equals("%")
                            && written.unit().isEmpty()
                            && !written.digits().matches("[0.,]+")) {
                        watcher.accept(Assumption.PERCENT, names.get(column));
                    } else if (written.isAmbiguous() && mark != form.decimalMark()) {
                        watcher.accept(Assumption.OTHER_MARK, names.get(column));
                    }
                });
                return form.read(row, column, names.get(column), mark);
            }
        };
    }
}
