package io.zonal.api.data;

import io.zonal.api.BadInputException;
import java.util.List;
import java.util.stream.IntStream;

/** Named numeric predictors and a target, in the user's units. */
public interface Table {
    /** Returns the names of the predictors. */
    List<String> features();

    /** Returns the name of the target. */
    String target();

    /** Returns the names of the classes whose positions are the labels, or none if the target is a number. */
    default List<String> classes() {
        return List.of();
    }

    /** Returns what was dropped or recoded on the way here. */
    default List<String> warnings() {
        return List.of();
    }

    /** Returns the rows. All their values are finite. */
    Blocks<RawBlock> blocks(Storage storage);

    /** Starts a table that is filled row by row. */
    static TableBuilder builder(List<String> features, String target) {
        return new TableBuilder(features, target);
    }

    /** Copies arrays, one row of {@code x} per label, naming them x1, x2, ... and y. NaN marks a missing value. */
    static Table of(double[][] x, double[] y) {
        TableBuilder builder = builderFor(x, y.length);
        for (int i = 0; i < x.length; i++) {
            builder.add(x[i], y[i]);
        }
        return builder.build();
    }

    /** Copies arrays whose labels are the names of classes. */
    static Table of(double[][] x, String[] y) {
        TableBuilder builder = builderFor(x, y.length);
        for (int i = 0; i < x.length; i++) {
            builder.add(x[i], y[i]);
        }
        return builder.build();
    }

    private static TableBuilder builderFor(double[][] x, int labels) {
        if (x.length != labels) {
            throw new BadInputException("x has " + x.length + " rows, but y has " + labels);
        }
        if (x.length == 0) {
            throw new BadInputException("x and y have no rows");
        }
        return builder(numberedFeatures(x[0].length), "y");
    }

    /** Returns the names x1, x2, ... that unnamed predictors get. */
    static List<String> numberedFeatures(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> "x" + i).toList();
    }
}
