package io.zonal.export;

import java.util.List;

/** Arithmetic on numbers, none of which is missing. */
sealed interface Expression {
    record Constant(double value) implements Expression {}

    /** Its name is plain ASCII, and never a user's. */
    record Variable(String name) implements Expression {}

    /** The operator is one of {@code + - * /}. */
    record Operation(Expression left, char operator, Expression right) implements Expression {}

    record Call(Builtin function, Expression argument) implements Expression {}

    enum Builtin {
        ABS,
        EXP,
        FLOOR
    }

    record IfLess(Expression left, Expression right, Expression then, Expression otherwise) implements Expression {}

    record Clip(Expression value, double least, double largest) implements Expression {}

    record Sum(List<Expression> terms) implements Expression {}

    /** The sum of the products of some weights with variables that were defined one after another. */
    record Weighted(List<Double> weights, List<Variable> terms) implements Expression {}

    /** The largest of two or more. */
    record Largest(List<Variable> terms) implements Expression {}

    /** The points in one index of the level at a position. */
    record Lookup(PointsTable table, int index, Variable position) implements Expression {}

    /** The points in one index of a number, or of a gap if that is 1. */
    record Curve(PointsTable table, int index, Variable value, Variable gap) implements Expression {}

    static Expression of(double value) {
        return new Constant(value);
    }

    default Expression plus(Expression other) {
        return new Operation(this, '+', other);
    }

    default Expression plus(double other) {
        return other < 0 ? minus(of(-other)) : plus(of(other));
    }

    default Expression minus(Expression other) {
        return new Operation(this, '-', other);
    }

    default Expression times(Expression other) {
        return new Operation(this, '*', other);
    }

    default Expression times(double other) {
        return times(of(other));
    }

    default Expression over(Expression other) {
        return new Operation(this, '/', other);
    }

    default Expression over(double other) {
        return over(of(other));
    }

    default Expression abs() {
        return new Call(Builtin.ABS, this);
    }

    default Expression exp() {
        return new Call(Builtin.EXP, this);
    }

    default Expression floor() {
        return new Call(Builtin.FLOOR, this);
    }

    default Expression ifBelow(double limit, Expression then, Expression otherwise) {
        return new IfLess(this, of(limit), then, otherwise);
    }

    /** Takes itself as 0 or 1. */
    default Expression ifSet(Expression then, Expression otherwise) {
        return ifBelow(0.5, /* then= */ otherwise, /* otherwise= */ then);
    }
}
