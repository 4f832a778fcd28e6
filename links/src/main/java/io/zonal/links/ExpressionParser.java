package io.zonal.links;

import io.zonal.api.BadInputException;
import io.zonal.links.ParsedFormula.Term;
import io.zonal.toolkit.polynomials.Curve;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a formula by recursive descent. From loosest to tightest: {@code < >}, {@code + -}, {@code * /}, sign, {@code ^}. */
final class ExpressionParser {
    private static final int DEEPEST = 32;
    private static final Pattern TOKEN =
            Pattern.compile("(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?|[a-zA-Z]\\w*+|\\*\\*|\\S");
    private static final Pattern INDEX = Pattern.compile("g[1-" + MultiIndexLinks.MOST_INDICES + "]?");

    private static final Map<String, Curve> UNARY = new TreeMap<>(Map.of(
            "abs", Math::abs,
            "cos", Math::cos,
            "exp", Math::exp,
            "floor", Math::floor,
            "log", Math::log,
            "relu", x -> Math.max(x, 0),
            "sign", Math::signum,
            "sin", Math::sin,
            "sqrt", Math::sqrt,
            "tanh", Math::tanh));
    private static final Map<String, Operation> BINARY = new TreeMap<>(Map.of("max", Math::max, "min", Math::min));
    private static final List<Map<String, Operation>> LEVELS = List.of(
            Map.of("<", (a, b) -> isLess(a, b), ">", (a, b) -> isLess(b, a)),
            Map.of("+", (a, b) -> a + b, "-", (a, b) -> a - b),
            Map.of("*", (a, b) -> a * b, "/", (a, b) -> a / b));

    private final String text;
    private final Matcher tokens;
    private String token = "";
    private int depth;
    private int rank = 1;
    private boolean random;

    private interface Operation extends Serializable {
        double of(double left, double right);
    }

    private ExpressionParser(String text) {
        this.text = text;
        this.tokens = TOKEN.matcher(text);
    }

    static ParsedFormula parse(String text) {
        ExpressionParser parser = new ExpressionParser(text);
        parser.advance();
        Term root = parser.operations(0);
        if (!parser.token.isEmpty()) {
            throw parser.expected("an operator");
        }
        return new ParsedFormula(root, parser.rank, parser.random);
    }

    /** 1 or 0, but a comparison does not hide a NaN. */
    private static double isLess(double a, double b) {
        return a < b ? 1 : a >= b ? 0 : Double.NaN;
    }

    private Term operations(int level) {
        if (level == LEVELS.size()) {
            return signed();
        }
        Term left = operations(level + 1);
        for (Operation next = LEVELS.get(level).get(token);
                next != null;
                next = LEVELS.get(level).get(token)) {
            advance();
            left = apply(next, left, operations(level + 1));
        }
        return left;
    }

    /** Every way of nesting passes through here. */
    private Term signed() {
        if (depth++ > DEEPEST) {
            throw new BadInputException("the formula is nested more than " + DEEPEST + " deep");
        }
        Term term = accept("-") ? apply(x -> -x, signed()) : accept("+") ? signed() : power();
        depth--;
        return term;
    }

    private Term power() {
        Term base = atom();
        return accept("^") || accept("**") ? apply(Math::pow, base, signed()) : base;
    }

    private Term atom() {
        if (token.equals("(")) {
            return arguments(1).get(0);
        }
        if (token.matches("\\.?\\d.*")) {
            double value = Double.parseDouble(advance());
            return (g, r, d, draw) -> value;
        }
        if (!token.matches("[a-zA-Z].*")) {
            throw expected("a number, a name or '('");
        }
        String name = advance();
        Curve unary = UNARY.get(name);
        if (unary != null) {
            return apply(unary, arguments(1).get(0));
        }
        Operation binary = BINARY.get(name);
        if (binary != null) {
            List<Term> both = arguments(2);
            return apply(binary, both.get(0), both.get(1));
        }
        return variable(name);
    }

    private Term variable(String name) {
        if (INDEX.matcher(name).matches()) {
            int index = name.length() == 1 ? 0 : name.charAt(1) - '1';
            rank = Math.max(rank, index + 1);
            return (g, r, d, draw) -> g[index];
        }
        random |= name.equals("eps");
        return switch (name) {
            case "r" -> (g, r, d, draw) -> r;
            case "d" -> (g, r, d, draw) -> d;
            case "eps" -> (g, r, d, draw) -> draw;
            case "pi" -> (g, r, d, draw) -> Math.PI;
            default ->
                throw new BadInputException("a formula has no name '" + name + "'; the names are g, g1 to g"
                        + MultiIndexLinks.MOST_INDICES + ", r, d, eps, pi, " + String.join(", ", UNARY.keySet()) + ", "
                        + String.join(", ", BINARY.keySet()));
        };
    }

    private List<Term> arguments(int count) {
        List<Term> terms = new ArrayList<>();
        while (terms.size() < count) {
            expect(terms.isEmpty() ? "(" : ",");
            terms.add(operations(0));
        }
        expect(")");
        return terms;
    }

    private static Term apply(Curve function, Term argument) {
        return (g, r, d, draw) -> function.at(argument.at(g, r, d, draw));
    }

    private static Term apply(Operation operation, Term left, Term right) {
        return (g, r, d, draw) -> operation.of(left.at(g, r, d, draw), right.at(g, r, d, draw));
    }

    /** Returns the present token, and moves on. The end is the empty token. */
    private String advance() {
        String present = token;
        token = tokens.find() ? tokens.group() : "";
        return present;
    }

    private boolean accept(String symbol) {
        boolean found = token.equals(symbol);
        if (found) {
            advance();
        }
        return found;
    }

    private void expect(String symbol) {
        if (!accept(symbol)) {
            throw expected("'" + symbol + "'");
        }
    }

    private BadInputException expected(String what) {
        return new BadInputException("in the formula '" + text + "', expected " + what
                + (token.isEmpty()
                        ? " at the end"
                        : " but found '" + token + "' at character " + (tokens.start() + 1)));
    }
}
