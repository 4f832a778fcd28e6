package io.zonal.export;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.zonal.api.BadInputException;
import io.zonal.tables.source.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Writes a formula as one query, in what SQLite and PostgreSQL share. A cell is read through its text, so a column may have any type. */
public final class SqlPrinter extends Printer {
    /** PostgreSQL selects at most 1,664 columns, and a stage has up to three for each of the table's. */
    private static final int MOST_COLUMNS = 500;

    private static final String COMMENT = """
            -- A model that Zonal fitted, for SQLite 3.35 or PostgreSQL 12 and later. NULL is a gap. A number must be plain, and a date
            -- must be in digits, as in 2024-03-15 14:30. A row with any other cell gets NULL.
            """;
    /** The two spell no character alike by its code, so these stand as they are. */
    private static final String SPACES = "' \t\r\n\u00a0'";

    private static final String DIGITS = "'0123456789'";

    private final SqlStages stages = new SqlStages();

    /** The conditions under which a row is refused. They are written last. */
    private final List<Supplier<String>> faults = new ArrayList<>();

    private SqlPrinter() {}

    /** Takes the table, with any schema before a point, and the columns of it to copy. */
    public static String print(Formula formula, String table, List<String> kept) {
        formula.requireAtMost(MOST_COLUMNS, "SQL");
        SqlPrinter printer = new SqlPrinter();
        SqlStages stages = printer.stages;
        for (int k = 0; k < kept.size(); k++) {
            stages.define("kept" + k, "t." + identifier(kept.get(k)));
        }
        printer.follow(formula);
        stages.define(
                "fault",
                printer.faults.isEmpty()
                        ? "0"
                        : printer.faults.stream()
                                .map(fault -> "\n      WHEN " + fault.get() + " THEN 1")
                                .collect(joining("", "CASE", " ELSE 0 END")));
        List<String> results = new ArrayList<>();
        for (int k = 0; k < kept.size(); k++) {
            results.add(stages.use("kept" + k) + " AS " + identifier(kept.get(k)));
        }
        for (Formula.Output output : formula.outputs) {
            if (kept.contains(output.name())) {
                throw new BadInputException(
                        "the column '" + output.name() + "' cannot be kept, as the output has one of that name");
            }
            String value = printer.print(output.value());
            results.add("CASE WHEN " + stages.use("fault") + " = 0 THEN "
                    + (output.labels().isEmpty()
                            ? value
                            : byPosition(
                                    value,
                                    output.labels().stream()
                                            .map(SqlPrinter::text)
                                            .toList()))
                    + " END AS " + identifier(output.name()));
        }
        return stages.select(
                results,
                Splitter.on('.')
                        .splitToStream(table)
                        .map(SqlPrinter::identifier)
                        .collect(joining(".")),
                COMMENT);
    }

    private static String identifier(String name) {
        if (name.isEmpty()) {
            throw new BadInputException("a table or a column needs a name in SQL");
        }
        return quoted(name, "\"");
    }

    private static String text(String text) {
        return quoted(text, "'");
    }

    private static String quoted(String text, String quote) {
        if (text.indexOf(0) >= 0) {
            throw new BadInputException(Cells.quoted(text) + " holds a NUL character, which SQL cannot");
        }
        return quote + text.replace(quote, quote + quote) + quote;
    }

    private static String texts(List<String> texts) {
        return texts.stream().map(SqlPrinter::text).collect(joining(", ", "(", ")"));
    }

    private static String cell(String column) {
        return "TRIM(COALESCE(CAST(t." + identifier(column) + " AS TEXT), ''), " + SPACES + ")";
    }

    private static String real(String sql) {
        return "CAST(" + sql + " AS DOUBLE PRECISION)";
    }

    private static String byPosition(String position, List<String> results) {
        return IntStream.range(0, results.size())
                .mapToObj(k -> " WHEN " + k + " THEN " + results.get(k))
                .collect(joining("", "CASE " + position, " END"));
    }

    private static String byWord(String word, Map<String, Integer> results, String otherwise) {
        return results.isEmpty()
                ? otherwise
                : results.entrySet().stream()
                        .map(result -> " WHEN " + text(result.getKey()) + " THEN " + result.getValue())
                        .collect(joining("", "CASE " + word, " ELSE " + otherwise + " END"));
    }

    /** Fills in {@code $1}, {@code $2}, ... with columns of earlier stages. */
    private String with(String template, String... columns) {
        Arrays.stream(columns).forEach(stages::use);
        return filled(template, columns);
    }

    private void define(Expression.Variable variable, String sql) {
        stages.define(variable.name(), real(sql));
    }

    @Override
    void define(Step.Definition step) {
        define(step.variable(), print(step.value()));
    }

    @Override
    void check(Step.Check step) {
        faults.add(() -> print(step.left()) + " < " + print(step.right()));
    }

    /** SQLite would take any word for 0, so the spelling is checked. */
    @Override
    void read(Step.ReadNumber step) {
        String cell = stages.define(step.value().name() + "_text", "LOWER(" + cell(step.column()) + ")");
        String isGap = cell + " IN " + texts(step.gaps());
        stages.use(cell);
        define(step.gap(), "CASE WHEN " + isGap + " THEN 1 ELSE 0 END");
        String plain = with(
                "CASE WHEN (LTRIM(LTRIM($1, '+-'), '0123456789.') = '' OR LTRIM(LTRIM(LTRIM($1, '+-'), '0123456789.'), 'e+-0123456789') = '' AND $1 LIKE '%e%')"
                        + " AND LTRIM(SUBSTR(LTRIM($1, '+-.') || 'e', 1, 1), " + DIGITS
                        + ") = '' AND $1 NOT LIKE '%.%.%' THEN " + real("$1") + " END",
                cell);
        define(step.value(), "CASE WHEN " + isGap + " THEN 0 ELSE " + byWord(cell, step.words(), plain) + " END");
        faults.add(() -> print(step.value()) + " IS NULL");
    }

    @Override
    void read(Step.ReadLevel step) {
        String cell = stages.use(stages.define(step.position().name() + "_text", cell(step.column())));
        define(
                step.position(),
                byWord(
                        cell,
                        step.exact(),
                        byWord(
                                filled(
                                        "CASE WHEN $1 LIKE '%.%' AND $1 NOT LIKE '%.%.%' AND LTRIM($1, '-.0123456789') = '' THEN RTRIM(RTRIM($1, '0'), '.') ELSE LOWER($1) END",
                                        cell),
                                step.folded(),
                                Integer.toString(step.other()))));
    }

    /** The two share no search in a text, so each number is what trimming the digits takes off. */
    @Override
    void read(Step.ReadDate step) {
        String id = step.gap().name();
        String cell = stages.define(id + "_text", "LOWER(" + cell(step.column()) + ")");
        define(
                step.gap(),
                "CASE WHEN " + cell + " IN " + texts(step.gaps())
                        + with(
                                " OR SUBSTR($1, 1, 5) IN ('0000-', '0001-', '9999-')"
                                        + IntStream.range(0, 10)
                                                .mapToObj(digit -> "$1 NOT LIKE '%" + digit + "%'")
                                                .collect(joining(" AND ", " OR ", "")),
                                cell)
                        + " THEN 1 ELSE 0 END");
        List<String> rests = new ArrayList<>(List.of(stages.define(
                id + "_0",
                with(
                        "CASE WHEN $2 = 1 THEN '1970-01-01'"
                                + " WHEN LTRIM(SUBSTR($1, 1, 8), " + DIGITS
                                + ") = '' AND LENGTH($1) >= 8 AND SUBSTR($1, 9) IN ('', '.0') THEN SUBSTR($1, 1, 4) || '-' || SUBSTR($1, 5, 2) || '-' || SUBSTR($1, 7, 2)"
                                + " WHEN $1 LIKE '____-__' OR $1 LIKE '____/__' THEN $1 || '-01' WHEN $1 LIKE '_:%' OR $1 LIKE '__:%' THEN '0000-01-01 ' || $1 ELSE $1 END",
                        cell,
                        id))));
        List<String> numbers = new ArrayList<>();
        for (String start : List.of(
                "$1", "SUBSTR($1, 2)", "SUBSTR($1, 2)", "LTRIM($1, 't, ')", "LTRIM($1, ':')", "LTRIM($1, ':')")) {
            String before = rests.get(numbers.size());
            String rest = "LTRIM(" + start + ", " + (numbers.size() == 5 ? "'0123456789.'" : DIGITS) + ")";
            rests.add(stages.define(id + "_" + rests.size(), with(rest, before)));
            numbers.add(stages.define(
                    id + "_number" + numbers.size(),
                    with(
                            real("'0' || SUBSTR(" + start + ", 1, LENGTH(" + start + ") - LENGTH(" + rest + "))"),
                            before)));
        }
        for (int k = 0; k < 3; k++) {
            define(step.numbers().get(k), stages.use(numbers.get(k)));
        }
        define(
                step.isYearFirst(),
                with("CASE WHEN LENGTH($1) - LENGTH($2) = 4 THEN 1 ELSE 0 END", rests.get(0), rests.get(1)));
        String end = stages.define(id + "_end", with("REPLACE(REPLACE($1, ' ', ''), ':', '')", rests.get(6)));
        define(
                step.seconds(),
                with(
                        "3600 * ($1 + CASE WHEN $4 LIKE 'am%' AND $1 = 12 THEN -12 WHEN $4 LIKE 'pm%' AND $1 < 12 THEN 12 ELSE 0 END) + 60 * $2 + $3",
                        numbers.get(3), numbers.get(4), numbers.get(5), end));
        define(
                step.zone(),
                with(
                        "CASE WHEN LTRIM($1, 'abcdefghijklmnopqrstuvwxyz') = '' THEN 0 WHEN SUBSTR($1, 1, 1) IN ('+', '-') AND LENGTH($1) IN (3, 5) AND LTRIM(SUBSTR($1, 2), "
                                + DIGITS + ") = '' THEN " + real("SUBSTR($1, 1, 1) || '60'") + " * (60 * "
                                + real("SUBSTR($1, 2, 2)") + " + " + real("'0' || SUBSTR($1, 4)") + ") END",
                        end));
        faults.add(() -> print(step.zone()) + " IS NULL");
    }

    @Override
    String variable(Expression.Variable variable) {
        return stages.use(variable.name());
    }

    @Override
    String call(Expression.Builtin function, String argument) {
        return function + "(" + argument + ")";
    }

    @Override
    String ifLess(String left, String right, String then, String otherwise) {
        return "CASE WHEN " + left + " < " + right + " THEN " + then + " ELSE " + otherwise + " END";
    }

    @Override
    String clip(String value, String least, String largest) {
        return "CASE WHEN " + value + " < " + least + " THEN " + least + " WHEN " + value + " > " + largest + " THEN "
                + largest + " ELSE " + value + " END";
    }

    @Override
    String sum(List<String> terms) {
        return "(" + String.join(terms.stream().anyMatch(term -> term.startsWith("CASE")) ? "\n      + " : " + ", terms)
                + ")";
    }

    @Override
    String largest(List<String> terms) {
        return "(SELECT MAX(term) FROM (SELECT " + String.join(" AS term UNION ALL SELECT ", terms) + ") AS terms)";
    }

    @Override
    String lookup(Expression.Lookup lookup) {
        return byPosition(
                print(lookup.position()),
                Arrays.stream(lookup.table().points(lookup.index()))
                        .mapToObj(Printer::number)
                        .toList());
    }

    @Override
    String curve(Expression.Curve curve) {
        PointsTable table = curve.table();
        double[] knots = table.knots();
        double[] points = table.points(curve.index());
        double[] slopes = table.slopes(curve.index());
        String value = print(curve.value());
        IntFunction<String> line =
                k -> number(points[k]) + " + " + number(slopes[k]) + " * (" + value + " - " + number(knots[k]) + ")";
        String start = "CASE WHEN " + print(curve.gap()) + " > 0 THEN " + number(table.gap(curve.index()));
        return !table.isBent(curve.index())
                ? start + " ELSE " + line.apply(0) + " END"
                : IntStream.range(0, knots.length)
                        .mapToObj(k -> " WHEN " + value + " < " + number(knots[k]) + " THEN "
                                + (k == 0 ? number(points[0]) : line.apply(k - 1)))
                        .collect(joining("", start, " ELSE " + number(points[knots.length - 1]) + " END"));
    }
}
