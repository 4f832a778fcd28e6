package io.zonal.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a formula as one file of Python, which imports only the standard library. */
public final class PythonPrinter extends Printer {
    private final Map<String, String> constants = new LinkedHashMap<>();
    private final List<String> lines = new ArrayList<>();

    private PythonPrinter() {}

    /** Returns the file. */
    public static String print(Formula formula) {
        PythonPrinter printer = new PythonPrinter();
        printer.follow(formula);
        printer.lines.add("return {");
        formula.outputs.forEach(output -> printer.lines.add("    " + text(output.name()) + ": "
                + (output.labels().isEmpty()
                        ? output.value().name()
                        : texts(output.labels()) + "[int(" + output.value().name() + ")]")
                + ","));
        printer.lines.add("}");
        return preamble() + "\n\nCOLUMNS = " + texts(formula.columns) + "\n"
                + printer.constants.entrySet().stream()
                        .map(constant -> constant.getValue() + " = " + constant.getKey() + "\n")
                        .collect(joining())
                + "\n\ndef predict(row: Mapping[str, object]) -> dict[str, float | str]:\n"
                + printer.lines.stream().map(line -> "    " + line + "\n").collect(joining());
    }

    private static String preamble() {
        try {
            return Resources.toString(
                    requireNonNull(PythonPrinter.class.getResource("preamble.py")), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Escapes all but plain ASCII. */
    private static String text(String text) {
        return text.codePoints()
                .mapToObj(c -> c >= ' ' && c <= '~' && c != '"' && c != '\\'
                        ? Character.toString(c)
                        : c > Character.MAX_VALUE
                                ? "\\U" + HexFormat.of().toHexDigits(c)
                                : "\\" + "u" + HexFormat.of().toHexDigits((char) c))
                .collect(joining("", "\"", "\""));
    }

    private static String texts(Collection<String> texts) {
        return texts.stream().map(PythonPrinter::text).collect(joining(", ", "[", "]"));
    }

    private static String dict(Map<String, Integer> entries) {
        return entries.entrySet().stream()
                .map(entry -> text(entry.getKey()) + ": " + entry.getValue())
                .collect(joining(", ", "{", "}"));
    }

    /** Returns the name of a value that is built once. */
    private String constant(String kind, String value) {
        int count = constants.size();
        return constants.computeIfAbsent(value, any -> "_" + kind + (count + 1));
    }

    @Override
    void define(Step.Definition step) {
        lines.add(step.variable().name() + " = " + print(step.value()));
    }

    @Override
    void check(Step.Check step) {
        lines.add("if " + print(step.left()) + " < " + print(step.right()) + ":");
        lines.add("    raise ValueError(" + text("'" + step.column() + "' " + step.complaint()) + ")");
    }

    @Override
    void read(Step.ReadNumber step) {
        assign(
                Stream.of(step.value(), step.gap()),
                "_number",
                step.column(),
                constant("GAPS", texts(step.gaps())),
                constant("WORDS", dict(step.words())));
    }

    @Override
    void read(Step.ReadLevel step) {
        assign(
                Stream.of(step.position()),
                "_level",
                step.column(),
                constant("WORDS", dict(step.exact())),
                constant("WORDS", dict(step.folded())),
                Integer.toString(step.other()));
    }

    @Override
    void read(Step.ReadDate step) {
        assign(
                Stream.of(List.of(step.gap()), step.numbers(), List.of(step.isYearFirst(), step.seconds(), step.zone()))
                        .flatMap(List::stream),
                "_date",
                step.column(),
                constant("GAPS", texts(step.gaps())));
    }

    private void assign(Stream<Expression.Variable> variables, String function, String column, String... arguments) {
        lines.add(variables.map(Expression.Variable::name).collect(joining(", ")) + " = " + function + "(row, "
                + text(column) + ", " + String.join(", ", arguments) + ")");
    }

    @Override
    String variable(Expression.Variable variable) {
        return variable.name();
    }

    @Override
    String call(Expression.Builtin function, String argument) {
        return switch (function) {
                    case ABS -> "abs(";
                    case EXP -> "math.exp(";
                    case FLOOR -> "math.floor(";
                }
                + argument + ")";
    }

    @Override
    String ifLess(String left, String right, String then, String otherwise) {
        return "(" + then + " if " + left + " < " + right + " else " + otherwise + ")";
    }

    @Override
    String clip(String value, String least, String largest) {
        return "_clip(" + value + ", " + least + ", " + largest + ")";
    }

    @Override
    String sum(List<String> terms) {
        return "_sum(" + String.join(", ", terms) + ")";
    }

    @Override
    String largest(List<String> terms) {
        return "max(" + String.join(", ", terms) + ")";
    }

    @Override
    String lookup(Expression.Lookup lookup) {
        return constant("POINTS", Arrays.toString(lookup.table().points(lookup.index()))) + "[int("
                + lookup.position().name() + ")]";
    }

    @Override
    String curve(Expression.Curve curve) {
        PointsTable table = curve.table();
        int index = curve.index();
        return "_curve("
                + String.join(
                        ", ",
                        curve.value().name(),
                        curve.gap().name(),
                        constant("KNOTS", Arrays.toString(table.knots())),
                        constant("POINTS", Arrays.toString(table.points(index))),
                        number(table.isBent(index) ? 0 : table.slopes(index)[0]))
                + ")";
    }
}
