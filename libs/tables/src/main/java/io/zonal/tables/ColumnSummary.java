package io.zonal.tables;

import java.util.List;
import java.util.Optional;

/** What a fit did with one column of its table. Only Zonal implements it. */
public interface ColumnSummary {
    /** A column's part in a fit. */
    enum Role {
        /** It is what was explained. */
        TARGET,
        /** It was used to explain the target. */
        PREDICTOR,
        /** The user left it out. */
        EXCLUDED,
        /** It names or numbers the rows. */
        IDENTIFIER,
        /** It holds dates or times. Unless it has a reason, its parts follow it as predictors. */
        DATE,
        /** It has no values, or hardly any. */
        EMPTY,
        /** It has one value, up to rounding. */
        CONSTANT,
        /** It is a linear function of other columns, or so nearly that it adds nothing. */
        REDUNDANT,
        /** Its levels are too rare to learn from, or it holds neither numbers nor text. */
        UNUSABLE,
        /** It says which rows belong together. */
        GROUP,
        /** It orders the rows in time. */
        TIME,
        /** It says how much each row counts. */
        WEIGHT,
        /** It says how many observations each row stands for. */
        COUNT,
        /** It gives the time or size for which each row was observed. */
        EXPOSURE,
        /** It is added to each prediction, on the scale of the family. */
        OFFSET
    }

    /** How a level, or a gap, moves the indices. */
    interface Effect {
        /** The label of all rare levels. */
        String OTHERS = "(other values)";

        /** The label of a gap. */
        String GAP = "(missing)";

        /** Whose effect it is. */
        enum Kind {
            /** That of one level. */
            LEVEL,
            /** That of all rare levels. */
            POOLED,
            /** That of a gap. */
            GAP
        }

        /** Returns whose effect it is. */
        Kind kind();

        /** Returns the level; nothing for the other kinds. */
        String level();

        /** Returns the level, or for the other kinds a few words in brackets. */
        default String label() {
            return switch (kind()) {
                case LEVEL -> level();
                case POOLED -> OTHERS;
                case GAP -> GAP;
            };
        }

        /** Returns how many rows of the fit have it. */
        long rows();

        /** Returns what it adds to each index, beside a typical level or the median, in the units of the directions. */
        double[] values();
    }

    /** Returns the column's name. */
    String name();

    /** Returns the name of the table's column that it is read from. That is its own, unless it is a part of a date. */
    String source();

    /** Returns its part in the fit. */
    Role role();

    /** Returns the number of its cells that are gaps, in all rows that were read. */
    long missing();

    /** Returns why it was set aside, if it was, in words that follow its name. */
    Optional<String> reason();

    /** Returns whether it was read as levels or classes, and not as numbers. */
    boolean isCategorical();

    /** Returns the loading of a numeric predictor in each direction, in raw units; none for any other column. */
    double[] loadings();

    /** Returns the effects of a predictor's levels and gaps. */
    List<Effect> effects();
}
