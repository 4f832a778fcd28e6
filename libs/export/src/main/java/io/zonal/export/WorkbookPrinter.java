package io.zonal.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.tables.ColumnSummary;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.XmlEscapeHelper;

/**
 * Writes a formula as a workbook. Each row that is pasted into its first sheet is scored in the same row of the second, where the steps stand to the right of
 * the results. The formulas take their numbers from the other sheets.
 */
public final class WorkbookPrinter extends Printer {
    /** A formula has at most 8,192 characters, and a sheet 16,384 columns. */
    private static final int MOST_COLUMNS = 500;

    private static final long MOST_FORMULAS = 20_000_000;

    /** It stands for the number of the row in a formula. */
    private static final String ROW = "#";

    private static final String PASTED = "Rows!$A:$AMJ";

    private final TableSheet points;
    private final TableSheet link;
    private final TableSheet words;
    private final int firstStep;

    /** The heading and the formula of each step. */
    private final List<String> headings = new ArrayList<>();

    private final List<String> formulas = new ArrayList<>();

    /** The step of each variable. */
    private final Map<Expression.Variable, Integer> steps = new HashMap<>();

    /** The cell that finds each column among those that were pasted. */
    private final Map<String, String> positions = new HashMap<>();

    /** Where each table begins. */
    private final Map<PointsTable, Integer> tableRows = new HashMap<>();

    private final Map<Map<String, Integer>, Integer> wordRows = new HashMap<>();
    private final List<String> faults = new ArrayList<>();

    private WorkbookPrinter(Formula formula, Workbook book) {
        this.points = new TableSheet(book.newWorksheet("Points"));
        this.link = new TableSheet(book.newWorksheet("Link"));
        Worksheet spellings = book.newWorksheet("Spellings");
        this.words = new TableSheet(spellings);
        this.firstStep = formula.outputs.size() + 1;
        formula.tables.forEach(this::addTable);
        link.heading(List.of("The weights of the link"));
        words.heading(List.of("Column", "Found at"));
        for (String column : formula.columns) {
            int row = words.row(column);
            String found = "SUMPRODUCT(MAX(EXACT(TRIM(Rows!$A$1:$AMJ$1),TRIM(" + words.cell(row, 0)
                    + "))*COLUMN(Rows!$A$1:$AMJ$1)))";
            setFormula(spellings, row, 1, found);
            positions.put(column, words.cell(row, 1));
        }
    }

    /** Writes it with formulas for so many rows, and leaves the stream open. */
    public static void write(Formula formula, int rows, OutputStream out) throws IOException {
        formula.requireAtMost(MOST_COLUMNS, "a workbook");
        Workbook book = new Workbook(out, "Zonal", null);
        Worksheet pasted = book.newWorksheet("Rows");
        Worksheet results = book.newWorksheet("Predictions");
        WorkbookPrinter printer = new WorkbookPrinter(formula, book);
        printer.follow(formula);
        List<String> outputs = printer.outputs(formula);
        long most = Math.min(Worksheet.MAX_ROWS - 1L, MOST_FORMULAS / (outputs.size() + printer.formulas.size()));
        if (rows < 1 || rows > most) {
            throw new BadInputException(
                    "a workbook of this model can have formulas for 1 to " + most + " rows, not " + rows);
        }
        header(pasted, List.copyOf(formula.columns));
        for (Step step : formula.steps) {
            if (step instanceof Step.ReadLevel level) {
                // Otherwise a spreadsheet turns the code 042 into 42.
                pasted.style(List.copyOf(formula.columns).indexOf(level.column()))
                        .format("@")
                        .set();
            }
        }
        pasted.finish();
        header(
                results,
                Stream.of(formula.outputs.stream().map(Formula.Output::name).toList(), List.of(""), printer.headings)
                        .flatMap(List::stream)
                        .toList());
        setFormula(results, 0, outputs.size(), warning(formula, printer.words));
        for (int row = 1; row <= rows; row++) {
            String number = Integer.toString(row + 1);
            for (int j = 0; j < outputs.size() + printer.formulas.size(); j++) {
                boolean isOutput = j < outputs.size();
                setFormula(
                        results,
                        row,
                        isOutput ? j : j + 1,
                        (isOutput ? outputs.get(j) : printer.formulas.get(j - outputs.size())).replace(ROW, number));
            }
            results.flush();
        }
        results.finish();
        book.finish();
    }

    private static void header(Worksheet sheet, List<String> names) {
        sheet.freezePane(0, 1);
        for (int j = 0; j < names.size(); j++) {
            sheet.value(0, j, TableSheet.escaped(names.get(j)));
            sheet.style(0, j).bold().set();
            sheet.width(j, Math.min(40, Math.max(14, names.get(j).length() + 2)));
        }
    }

    /** The library writes a formula into its XML as it stands. */
    private static void setFormula(Worksheet sheet, int row, int column, String formula) {
        sheet.formula(row, column, XmlEscapeHelper.escape(formula));
    }

    private static String warning(Formula formula, TableSheet words) {
        return "IF(" + isColumnLacking(formula, words)
                + ",\"A column is lacking: see the sheet Spellings\",IF(COUNTA(INDEX(Rows!$A:$A,COUNTA($A:$A)+1):INDEX(Rows!$AMJ:$AMJ,ROWS(Rows!$A:$A)))>0,"
                + "\"Some rows have no formulas: fill the last row down\",\"\"))";
    }

    private static String isColumnLacking(Formula formula, TableSheet words) {
        return formula.columns.isEmpty() ? "1=0" : "MIN(" + words.range(1, 1, formula.columns.size(), 1) + ")=0";
    }

    private List<String> outputs(Formula formula) {
        String isEmpty = "COUNTA(INDEX(" + PASTED + ",ROW(),0))=0";
        String isRefused = step(
                "refused",
                "IF(" + isColumnLacking(formula, words) + ",1,0"
                        + faults.stream().map(fault -> "+" + fault).collect(joining()) + ")");
        List<String> outputs = new ArrayList<>();
        for (Formula.Output output : formula.outputs) {
            String value = print(output.value());
            if (!output.labels().isEmpty()) {
                words.heading(List.of("Classes"));
                int first = words.next();
                output.labels().forEach(words::row);
                value = "INDEX(" + words.range(first, 0, words.next() - 1, 0) + "," + value + "+1)";
            }
            outputs.add("IF(" + isEmpty + ",\"\",IF(" + isRefused + ">0,NA()," + value + "))");
        }
        return outputs;
    }

    /** The points of each index come first, and then for a number the slopes from each value onwards. */
    private void addTable(PointsTable table) {
        Matrix values = table.card().points();
        double[] knots = table.knots();
        int rank = values.columns();
        points.heading(Stream.concat(
                        Stream.of(table.title()),
                        IntStream.range(0, knots.length > 0 ? 2 * rank : rank)
                                .mapToObj(j -> (j < rank ? "points, index " : "slope, index ") + (j % rank + 1)))
                .toList());
        tableRows.put(table, points.next());
        Matrix slopes =
                Matrix.ofRows(IntStream.range(0, rank).mapToObj(table::slopes).toArray(double[][]::new));
        for (int k = 0; k + 1 < values.rows(); k++) {
            if (knots.length > 0) {
                points.numbers(0, Doubles.concat(new double[] {knots[k]}, values.row(k), slopes.column(k)));
            } else {
                points.row(table.labels().get(k), values.row(k));
            }
        }
        points.row(ColumnSummary.Effect.GAP, values.row(values.rows() - 1));
    }

    /** Adds a step, and returns its cell. */
    private String step(String heading, String formula) {
        headings.add(heading);
        formulas.add(formula);
        return cell(formulas.size() - 1);
    }

    private String cell(int step) {
        return TableSheet.letters(firstStep + step) + ROW;
    }

    private String define(Expression.Variable variable, String formula) {
        steps.put(variable, formulas.size());
        return step(variable.name(), formula);
    }

    @Override
    void define(Step.Definition step) {
        define(step.variable(), print(step.value()));
    }

    @Override
    void check(Step.Check step) {
        faults.add(step(
                step.column() + " " + step.complaint(), ifLess(print(step.left()), print(step.right()), "1", "0")));
    }

    private String pasted(String column) {
        return "INDEX(" + PASTED + ",ROW()," + positions.get(column) + ")";
    }

    /** A cell with an error is a gap. */
    private String textOf(String column) {
        return "TRIM(IFERROR(" + pasted(column) + "&\"\",\"\"))";
    }

    /** Returns one more than the number of a word, or 0 if it is none of them. Unlike a lookup, this knows no wildcards. */
    private String among(Map<String, Integer> numbers, String word) {
        if (numbers.isEmpty()) {
            return "0";
        }
        int first = wordRows.computeIfAbsent(numbers, any -> {
            words.heading(List.of("Spelling", "Stands for"));
            int top = words.next();
            numbers.forEach((spelling, number) -> words.row(spelling, number));
            return top;
        });
        int last = first + numbers.size() - 1;
        return "SUMPRODUCT(EXACT(" + words.range(first, 0, last, 0) + "," + word + ")*("
                + words.range(first, 1, last, 1) + "+1))";
    }

    private String isAmong(List<String> some, String word) {
        return among(some.stream().collect(ImmutableMap.toImmutableMap(each -> each, each -> 0)), word) + ">0";
    }

    @Override
    void read(Step.ReadNumber step) {
        String cell = pasted(step.column());
        String text = step(step.column(), "LOWER(" + textOf(step.column()) + ")");
        String gap = define(step.gap(), "IF(" + isAmong(step.gaps(), text) + ",1,0)");
        String word = among(step.words(), text);
        String spelt = step.isPercent()
                ? "VALUE(SUBSTITUTE(" + text + ",\"%\",\"\"))"
                : "IF(RIGHT(" + text + ",1)=\"%\",NA(),VALUE(" + text + "))";
        define(
                step.value(),
                "IF(" + gap + ">0,0,IF(ISNUMBER(" + cell + ")," + cell
                        + (step.isPercent() ? "*IF(LEFT(CELL(\"format\"," + cell + "),1)=\"P\",100,1)" : "") + ","
                        + (step.words().isEmpty() ? spelt : "IF(" + word + ">0," + word + "-1," + spelt + ")") + "))");
    }

    @Override
    void read(Step.ReadLevel step) {
        String text = step(step.column(), textOf(step.column()));
        String exact = among(step.exact(), text);
        String folded = among(step.folded(), "LOWER(" + text + ")");
        String found =
                step("spelling", step.exact().isEmpty() ? folded : "IF(" + exact + ">0," + exact + "," + folded + ")");
        define(step.position(), "IF(" + found + ">0," + found + "-1," + step.other() + ")");
    }

    /** A spreadsheet's own date is a number of days. A text is cut up by hand, as the spreadsheet would read it by its locale. */
    @Override
    void read(Step.ReadDate step) {
        String cell = pasted(step.column());
        String text = step(step.column(), "LOWER(" + textOf(step.column()) + ")");
        String gap = define(
                step.gap(),
                "IF(OR(" + isAmong(step.gaps(), text)
                        + filled(
                                ",SUMPRODUCT(--ISNUMBER(FIND({0,1,2,3,4,5,6,7,8,9},$1)))=0,LEFT($1,5)=\"0000-\",LEFT($1,5)=\"0001-\",LEFT($1,5)=\"9999-\",IF(ISNUMBER($2),INT($2)=2958465,1=0)),1,0)",
                                text,
                                cell));
        String isDay =
                step("is a number of days", filled("IF($2>0,0,IF(ISNUMBER($1),IF($1<100000,1,0),0))", cell, gap));
        String whole = step(
                "date and time",
                filled(
                        "IF($3>0,\"1970-01-01\",IF($4>0,IF($2<1,\"0000-01-01\",YEAR($2)&\"-\"&MONTH($2)&\"-\"&DAY($2)),"
                                + "IF(ISNUMBER(FIND(\":\",LEFT($1,3))),\"0000-01-01 \"&$1,IF(AND(LEN($1)=8,ISNUMBER(--($1&\"e0\"))),LEFT($1,4)&\"-\"&MID($1,5,2)&\"-\"&RIGHT($1,2),"
                                + "IF(AND(LEN($1)=7,MID($1,5,1)=\"-\"),$1&\"-01\",SUBSTITUTE(SUBSTITUTE($1,\",\",\"\"),\"t\",\" \"))))))",
                        text,
                        cell,
                        gap,
                        isDay));
        String date = step(
                "date",
                filled("SUBSTITUTE(SUBSTITUTE(LEFT($1,FIND(\" \",$1&\" \")-1),\"/\",\"-\"),\".\",\"-\")", whole));
        String time = step("time", filled("TRIM(MID($1,LEN($2)+1,99))", whole, date));
        String zone = step(
                "its zone is at",
                filled(
                        "MIN(FIND(\"+\",$1&\"+\"),FIND(\"-\",$1&\"-\"),FIND(\"z\",$1&\"z\"),FIND(\"u\",$1&\"u\"))",
                        time));
        for (int k = 0; k < 3; k++) {
            define(
                    step.numbers().get(k),
                    filled(
                            "VALUE(\"0\"&TRIM(MID(SUBSTITUTE($1,\"-\",REPT(\" \",20))," + (1 + 20 * k) + ",20)))",
                            date));
        }
        define(step.isYearFirst(), filled("IF(MID($1,5,1)=\"-\",IF(FIND(\"-\",$1)=5,1,0),0)", date));
        define(
                step.seconds(),
                filled(
                        "ROUND(86400*IF($1>0,MOD($2,1),IF($3=\"\",0,TIMEVALUE(TRIM(LEFT($3,$4-1))))),3)",
                        isDay,
                        cell,
                        time,
                        zone));
        define(
                step.zone(),
                filled(
                        "IF(OR(MID($1,$2,1)=\"+\",MID($1,$2,1)=\"-\"),VALUE(MID($1,$2,1)&\"60\")*(60*VALUE(MID($1,$2+1,2))+IF(LEN($1)>$2+2,VALUE(RIGHT($1,2)),0)),0)",
                        time,
                        zone));
    }

    @Override
    String variable(Expression.Variable variable) {
        return cell(requireNonNull(steps.get(variable)));
    }

    @Override
    String call(Expression.Builtin function, String argument) {
        return (function == Expression.Builtin.FLOOR ? "INT" : function.name()) + "(" + argument + ")";
    }

    @Override
    String ifLess(String left, String right, String then, String otherwise) {
        return "IF(" + left + "<" + right + "," + then + "," + otherwise + ")";
    }

    @Override
    String clip(String value, String least, String largest) {
        return "MAX(" + least + ",MIN(" + largest + "," + value + "))";
    }

    @Override
    String largest(List<String> terms) {
        return "MAX(" + String.join(",", terms) + ")";
    }

    /** Indices have the points of their columns between them, so only the units of a layer stand side by side. */
    @Override
    String weighted(Expression.Weighted sum) {
        List<Expression.Variable> terms = sum.terms();
        int last = terms.size() - 1;
        int row = link.row("column " + TableSheet.letters(firstStep + formulas.size()), Doubles.toArray(sum.weights()));
        return requireNonNull(steps.get(terms.get(last))) - requireNonNull(steps.get(terms.get(0))) == last
                ? "SUMPRODUCT(" + link.range(row, 1, row, last + 1) + "," + variable(terms.get(0)) + ":"
                        + variable(terms.get(last)) + ")"
                : sum(IntStream.rangeClosed(0, last)
                        .mapToObj(k -> link.cell(row, k + 1) + "*" + variable(terms.get(k)))
                        .toList());
    }

    @Override
    String lookup(Expression.Lookup lookup) {
        int top = requireNonNull(tableRows.get(lookup.table()));
        int column = 1 + lookup.index();
        return pointsStep(
                lookup.table(),
                lookup.index(),
                "INDEX("
                        + points.range(
                                top, column, top + lookup.table().labels().size(), column) + ","
                        + print(lookup.position()) + "+1)");
    }

    @Override
    String curve(Expression.Curve curve) {
        PointsTable table = curve.table();
        int top = requireNonNull(tableRows.get(table));
        int bottom = top + table.knots().length - 1;
        int own = 1 + curve.index();
        String value = table.isBent(curve.index())
                ? "MAX(" + print(curve.value()) + "," + points.cell(top, 0) + ")"
                : print(curve.value());
        IntFunction<String> atKnot = column -> table.isBent(curve.index())
                ? "VLOOKUP(" + value + "," + points.range(top, 0, bottom, column) + "," + (column + 1) + ")"
                : points.cell(top, column);
        return pointsStep(
                table,
                curve.index(),
                "IF(" + print(curve.gap()) + ">0," + points.cell(bottom + 1, own) + "," + atKnot.apply(own) + "+"
                        + atKnot.apply(own + table.card().points().columns()) + "*(" + value + "-" + atKnot.apply(0)
                        + "))");
    }

    private String pointsStep(PointsTable table, int index, String formula) {
        return step(table.title() + ": points in index " + (index + 1), formula);
    }
}
