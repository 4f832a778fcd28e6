package io.zonal.python;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import java.util.Optional;

/** Adds to a message of the library how its setting is spelt in Python. */
public final class ParameterHints {
    private ParameterHints() {}

    static String of(Notice notice) {
        return with(notice.text(), notice.setting());
    }

    /** Returns a fault's message, with its hint. */
    public static String of(BadInputException fault) {
        return with(String.valueOf(fault.getMessage()), fault.setting());
    }

    private static String with(String message, Optional<Setting> setting) {
        return message + setting.map(ParameterHints::hint).orElse("");
    }

    private static String hint(Setting setting) {
        return switch (setting) {
            case FEATURES -> "; features= can name it";
            case MISSING -> "; a fit with missing='fill' takes rows with gaps";
            case ESTIMATOR -> "; see estimator= and rank=";
            case RANK -> "; see rank=";
            case FAMILY -> "; see family=";
            case LINK -> "; name it with link=";
            case GROUP ->
                "; fit(groups=) or group= says which rows belong together, and independent=True says that none do";
            case GRADIENTS -> "; gradients= gives the prefix of their names";
            case TIME -> "; time= names the column of times, and independent=True says that the order means nothing";
            case WEIGHTS -> "; see sample_weight=";
            case COUNTS -> "; if they say how many observations a row stands for, name their column by counts=";
            case READING -> "; categorical= and numeric= say how to read a column";
            case MISSING_VALUES -> "; na_values= declares such codes";
            case OUTSIDE -> "; outside(X) marks them";
            case POSITIVE -> "; positive= names the class that is the event";
            case MODEL -> "; save() writes one";
            case ENCODING, SEPARATOR, DECIMAL, HEADER, SKIP, SHEET, LABELS, TARGET, SIMULATION -> "";
        };
    }
}
