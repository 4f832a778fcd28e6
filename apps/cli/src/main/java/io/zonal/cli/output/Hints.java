package io.zonal.cli.output;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import java.util.Optional;

/** Adds to a message of the library how its setting is spelt on the command line. */
public final class Hints {
    private Hints() {}

    /** Returns a warning, with its hint. */
    public static String of(Notice notice) {
        return with(notice.text(), notice.setting());
    }

    /** Returns a fault's message, with its hint. */
    public static String of(BadInputException fault) {
        return with(String.valueOf(fault.getMessage()), fault.setting());
    }

    private static String with(String message, Optional<Setting> setting) {
        return message + setting.map(one -> "; " + hint(one)).orElse("");
    }

    private static String hint(Setting setting) {
        return switch (setting) {
            case ENCODING -> "see --encoding";
            case SEPARATOR -> "see --separator";
            case DECIMAL -> "see --decimal";
            case HEADER -> "see --header and --no-header";
            case SKIP -> "see --skip";
            case SHEET -> "see --sheet";
            case LABELS -> "see --labels";
            case TARGET -> "--target names the column to explain";
            case FEATURES -> "--features can name it";
            case MISSING -> "a fit with --missing fill takes rows with gaps";
            case ESTIMATOR -> "see --estimator";
            case RANK -> "see --rank";
            case FAMILY -> "see --family and --categorical";
            case LINK -> "name it with --link";
            case SIMULATION -> "see --link, --dim and --samples";
            case GROUP ->
                "--group names the column that says which rows belong together, and --independent says that none do";
            case GRADIENTS -> "--gradients gives the prefix of their names";
            case TIME -> "--time names the column of times, and --independent says that the order means nothing";
            case WEIGHTS -> "see --weights";
            case COUNTS -> "if they say how many observations a row stands for, give them to --counts";
            case READING -> "--categorical and --numeric say how to read a column";
            case MISSING_VALUES -> "--na-values declares such codes";
            case OUTSIDE -> "'zonal predict --outside' marks them";
            case POSITIVE -> "--positive names the class that is the event";
            case MODEL -> "'zonal fit --model' writes one";
        };
    }
}
