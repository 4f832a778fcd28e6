package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Category;
import io.zonal.api.data.Table;
import io.zonal.api.data.TableBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Splits a sheet into predictors and target, and says what it coded or set aside. */
public final class TrainingRows {
    private final Sheet sheet;
    private final List<String> names;
    private final Set<Integer> chosen;
    private final Set<Integer> categorical;
    private final int target;
    private final List<Integer> candidates;
    private final List<String> warnings = new ArrayList<>();

    private TrainingRows(Sheet sheet, Roles roles) {
        this.sheet = sheet;
        this.names = sheet.names();
        if (names.size() < 2) {
            throw new BadInputException("found only one column, and a fit needs a target and a predictor"
                    + (sheet.firstCells(0).isPresent() ? "; --separator names what stands between cells" : ""));
        }
        Roles.Cast cast = roles.cast(names);
        this.chosen = cast.chosen();
        this.categorical = cast.categorical();
        this.target = cast.target();
        this.candidates = cast.predictors();
    }

    /** Reads a table. */
    public static Table read(Source source, Roles roles) {
        return source.read(sheet -> new TrainingRows(sheet, roles).read());
    }

    private Table read() throws IOException {
        Map<Integer, Census> censuses = censuses();
        List<Encoder.Input> inputs = new ArrayList<>();
        List<Integer> columns = new ArrayList<>();
        for (int column : candidates) {
            input(column, Optional.ofNullable(censuses.get(column))).ifPresent(input -> {
                inputs.add(input);
                columns.add(column);
            });
        }
        Encoder encoder =
                new Encoder(inputs, columns.stream().mapToInt(column -> column).toArray());
        if (inputs.isEmpty() && !warnings.isEmpty()) {
            throw new BadInputException("no predictor is left: " + warnings.get(0));
        }
        if (Set.copyOf(encoder.features()).size() < encoder.features().size()) {
            throw new BadInputException(
                    "a column has the name that the level of another gets, as in column=level; rename it");
        }
        TableBuilder builder = Table.builder(encoder.features(), names.get(target));
        inputs.forEach(input -> input.category().ifPresent(builder::coding));
        fill(builder, encoder, sheet.hasRowNames() || censuses.containsKey(0));
        Stream.concat(sheet.warnings().stream(), warnings.stream()).forEachOrdered(builder::warn);
        return builder.build();
    }

    /** Reads the sheet once more, but only if some column is not plainly a measurement. */
    private Map<Integer, Census> censuses() throws IOException {
        Map<Integer, Census> censuses = candidates.stream()
                .filter(j -> categorical.contains(j)
                        || (!isRowNames(j)
                                && sheet.firstCells(j)
                                        .filter(cells -> Census.isInDoubt(names.get(j), cells))
                                        .isPresent()))
                .collect(Collectors.toMap(j -> j, j -> new Census(names.get(j))));
        if (!censuses.isEmpty()) {
            long[] rows = new long[1];
            sheet.forEach(row -> {
                if (!row.isBlank()) {
                    rows[0]++;
                    censuses.forEach((column, census) -> census.count(row.text(column)));
                }
            });
            if (rows[0] == 0) {
                throw new BadInputException("there are no data rows");
            }
        }
        return censuses;
    }

    private boolean isRowNames(int column) {
        return column == 0 && sheet.hasRowNames() && !chosen.contains(column) && !categorical.contains(column);
    }

    private Optional<Encoder.Input> input(int column, Optional<Census> census) {
        String name = names.get(column);
        Optional<String> objection =
                isRowNames(column) ? Optional.of("holds row names") : census.flatMap(Census::objection);
        if (objection.isPresent() && !chosen.contains(column) && !categorical.contains(column)) {
            warnings.add("column '" + name + "' " + objection.get() + ", so it was set aside; --features can name it");
            return Optional.empty();
        }
        Optional<Category> category = census.filter(counted -> counted.isText() || categorical.contains(column))
                .map(Census::category);
        category.map(Category::levels)
                .ifPresent(levels -> warnings.add("column '" + name + "' was coded as 0 or 1 for "
                        + Names.listed(levels.subList(1, levels.size())) + ", against "
                        + Names.listed(levels.subList(0, 1))
                        + (levels.stream()
                                                .map(level -> level.toLowerCase(Locale.ROOT))
                                                .distinct()
                                                .count()
                                        < levels.size()
                                ? "; some of these differ only in case"
                                : "")));
        return Optional.of(new Encoder.Input(name, category));
    }

    private void fill(TableBuilder builder, Encoder encoder, boolean rowsAreNamed) throws IOException {
        List<String> firstLabels = sheet.firstCells(target).orElse(List.of());
        boolean hasClasses = categorical.contains(target) || Cells.areText(firstLabels);
        if (!categorical.contains(target)
                && 2 * firstLabels.stream().filter(Cells::isDate).count() > firstLabels.size()) {
            throw new BadInputException(
                    "the target '" + names.get(target) + "' holds dates or times; choose another with --target");
        }
        TotalsWatch totals = new TotalsWatch();
        sheet.forEach(row -> {
            if (row.isBlank()) {
                return;
            }
            if (rowsAreNamed) {
                totals.see(row);
            }
            double[] x = encoder.encode(row);
            if (hasClasses && Cells.isClass(row.text(target))) {
                builder.add(x, row.text(target));
            } else {
                builder.add(x, hasClasses ? Double.NaN : row.number(target));
            }
        });
        totals.check();
    }
}
