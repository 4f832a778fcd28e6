package io.zonal.export;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes a {@link Formula} in one language. What all share is here. */
abstract class Printer {
    private static final Pattern SLOT = Pattern.compile("\\$(\\d)");

    abstract void define(Step.Definition step);

    abstract void check(Step.Check step);

    abstract void read(Step.ReadNumber step);

    abstract void read(Step.ReadLevel step);

    abstract void read(Step.ReadDate step);

    abstract String variable(Expression.Variable variable);

    abstract String call(Expression.Builtin function, String argument);

    abstract String ifLess(String left, String right, String then, String otherwise);

    abstract String clip(String value, String least, String largest);

    abstract String largest(List<String> terms);

    abstract String lookup(Expression.Lookup lookup);

    abstract String curve(Expression.Curve curve);

    String sum(List<String> terms) {
        return "(" + String.join(" + ", terms) + ")";
    }

    String weighted(Expression.Weighted sum) {
        return sum(IntStream.range(0, sum.terms().size())
                .mapToObj(k ->
                        number(sum.weights().get(k)) + " * " + print(sum.terms().get(k)))
                .toList());
    }

    /** It keeps every digit, and has a point, so that no division is of whole numbers. */
    static String number(double value) {
        return value < 0 ? "(" + value + ")" : Double.toString(value + 0.0);
    }

    /** Puts some parts in the place of {@code $1}, {@code $2}, ... A template holds no user's text. */
    static String filled(String template, String... parts) {
        return SLOT.matcher(template)
                .replaceAll(slot -> Matcher.quoteReplacement(parts[Integer.parseInt(slot.group(1)) - 1]));
    }

    final void follow(Formula formula) {
        for (Step step : formula.steps) {
            if (step instanceof Step.Definition definition) {
                define(definition);
            } else if (step instanceof Step.Check check) {
                check(check);
            } else if (step instanceof Step.ReadNumber number) {
                read(number);
            } else if (step instanceof Step.ReadLevel level) {
                read(level);
            } else {
                read((Step.ReadDate) step);
            }
        }
    }

    /** The result needs no brackets around it. */
    final String print(Expression expression) {
        if (expression instanceof Expression.Constant constant) {
            return number(constant.value());
        }
        if (expression instanceof Expression.Variable variable) {
            return variable(variable);
        }
        if (expression instanceof Expression.Operation operation) {
            return "(" + print(operation.left()) + " " + operation.operator() + " " + print(operation.right()) + ")";
        }
        if (expression instanceof Expression.Call call) {
            return call(call.function(), print(call.argument()));
        }
        if (expression instanceof Expression.IfLess choice) {
            return ifLess(print(choice.left()), print(choice.right()), print(choice.then()), print(choice.otherwise()));
        }
        if (expression instanceof Expression.Clip clip) {
            return clip(print(clip.value()), number(clip.least()), number(clip.largest()));
        }
        if (expression instanceof Expression.Sum sum) {
            return sum(sum.terms().stream().map(this::print).toList());
        }
        if (expression instanceof Expression.Weighted sum) {
            return weighted(sum);
        }
        if (expression instanceof Expression.Largest largest) {
            return largest(largest.terms().stream().map(this::print).toList());
        }
        return expression instanceof Expression.Lookup lookup ? lookup(lookup) : curve((Expression.Curve) expression);
    }
}
