package io.zonal.export;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.export.Expression.Variable;
import io.zonal.model.Scorecard;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.Missing;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.tables.coding.OffsetCoding;
import io.zonal.tables.dates.DateForm;
import io.zonal.tables.dates.DatePart;
import io.zonal.tables.dates.Dates;
import io.zonal.tables.source.NumberForm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Reads the cells of a row as a coding does. */
final class CellSteps {
    /** A number is a code if it is this near to it, as databases may keep only 15 digits. */
    private static final double SAME = 1e-14;

    private final Coding coding;
    private final Formula.Scope scope;
    private final Map<String, DateSteps> dates = new HashMap<>();

    /** A number, which is 0 where the gap is 1. */
    private record Cell(Variable value, Variable gap) {}

    CellSteps(Coding coding, Formula.Scope scope) {
        this.coding = coding;
        this.scope = scope;
    }

    /** Reads the column of a scorecard, and returns its points in each index. */
    IntFunction<Expression> points(Scorecard card) {
        int place = card.column();
        ColumnCoding column = coding.columns().get(place);
        if (column instanceof LevelCoding levels) {
            return ofLevels(card, levels);
        }
        Optional<Dates.Part> part = coding.dates()
                .part(column.name())
                .filter(known -> known.column().form() != DateForm.NUMBERS);
        Cell cell = withCodes(
                part.map(known -> new Cell(
                                scope.define("x" + place, date(known).part(known.kind())),
                                date(known).gap()))
                        .orElseGet(() -> number(place)),
                Doubles.toArray(((NumberCoding) column).farValues()),
                "far" + place);
        refuseGapUnlessFilled(cell.gap, place);
        PointsTable table = table(card, List.of());
        return index -> new Expression.Curve(table, index, cell.value, cell.gap);
    }

    private IntFunction<Expression> ofLevels(Scorecard card, LevelCoding column) {
        int place = card.column();
        Optional<Dates.Part> part = coding.dates().part(column.name());
        Variable position = scope.variable("level" + place);
        PointsTable table;
        if (part.isPresent()) {
            DateSteps date = date(part.get());
            List<String> cells =
                    Stream.concat(DatePart.WEEKDAYS.stream(), Stream.of("")).toList();
            scope.define(
                    "level" + place,
                    date.gap().ifSet(Expression.of(DatePart.WEEKDAYS.size()), date.part(DatePart.WEEKDAY)));
            Matrix points = Matrix.ofRows(cells.stream()
                    .map(cell -> card.points().row(Spellings.position(cell, column, coding)))
                    .toArray(double[][]::new));
            table = table(new Scorecard(place, card.knots(), points, card.slopes(), card.bent()), DatePart.WEEKDAYS);
        } else {
            read(column.name(), Spellings.of(column, coding, position));
            table = table(
                    card,
                    Stream.concat(column.levels().stream(), Stream.of(ColumnSummary.Effect.OTHERS))
                            .toList());
        }
        refuseGapUnlessFilled(position.plus(1 - table.labels().size()), place);
        return index -> new Expression.Lookup(table, index, position);
    }

    /** Reads the exposures, or else the offsets. */
    List<Expression> offsets(boolean areExposures) {
        List<Expression> values = new ArrayList<>();
        for (int place = 0; place < coding.columns().size(); place++) {
            if (coding.columns().get(place) instanceof OffsetCoding column && column.isExposure() == areExposures) {
                Cell cell = number(place);
                scope.refuse(Expression.of(0), cell.gap, column.name(), "is missing");
                if (areExposures) {
                    scope.refuse(cell.value, Expression.of(0), column.name(), "must be 0 or more");
                }
                values.add(cell.value);
            }
        }
        return values;
    }

    private Cell number(int place) {
        String name = source(place);
        Cell cell = new Cell(scope.variable("x" + place), scope.variable("gap" + place));
        NumberForm form = coding.forms().byName().get(name);
        read(
                name,
                new Step.ReadNumber(
                        name,
                        Spellings.gaps(coding),
                        coding.mayBeFlag(place) ? Spellings.flags() : Map.of(),
                        form != null && form.unit().equals("%"),
                        cell.value,
                        cell.gap));
        return withCodes(cell, coding.codes().numbers(), "coded" + place);
    }

    private Cell withCodes(Cell cell, double[] codes, String name) {
        List<Expression> gaps = new ArrayList<>(List.of(cell.gap));
        for (double code : codes) {
            gaps.add(new Expression.IfLess(
                    Expression.of(SAME * Math.abs(code)),
                    cell.value.plus(-code).abs(),
                    Expression.of(0),
                    Expression.of(1)));
        }
        return codes.length == 0 ? cell : new Cell(cell.value, scope.define(name, new Expression.Sum(gaps)));
    }

    private DateSteps date(Dates.Part part) {
        String name = part.column().name();
        int count = dates.size();
        scope.formula().columns.add(name);
        return dates.computeIfAbsent(
                name,
                any -> new DateSteps(
                        part.column(),
                        Spellings.gaps(coding),
                        new Formula.Scope(scope.formula(), scope.prefix() + "date" + (count + 1) + "_")));
    }

    private void refuseGapUnlessFilled(Expression gap, int place) {
        if (coding.missing() == Missing.DROP) {
            scope.refuse(Expression.of(0), gap, source(place), "is missing");
        }
    }

    private String source(int place) {
        return coding.dates().source(coding.columns().get(place).name());
    }

    private void read(String column, Step step) {
        scope.formula().columns.add(column);
        scope.formula().steps.add(step);
    }

    private PointsTable table(Scorecard card, List<String> labels) {
        PointsTable table = new PointsTable(coding.columns().get(card.column()).name(), labels, card);
        scope.formula().tables.add(table);
        return table;
    }
}
