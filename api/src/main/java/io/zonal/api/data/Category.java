package io.zonal.api.data;

import java.util.List;
import java.util.Set;

/** A column of text, which becomes one predictor of 0 or 1 for each of its levels but the first. */
public final class Category {
    private final String column;
    private final List<String> levels;

    /** Takes two or more different levels. */
    public Category(String column, List<String> levels) {
        if (levels.size() < 2 || Set.copyOf(levels).size() < levels.size()) {
            throw new IllegalArgumentException("'" + column + "' needs two or more different levels");
        }
        this.column = column;
        this.levels = List.copyOf(levels);
    }

    /** Returns the name of the column. */
    public String column() {
        return column;
    }

    /** Returns its levels. A row of the first has 0 in all the predictors. */
    public List<String> levels() {
        return levels;
    }

    /** Returns the names of the predictors: {@code column=level}. */
    public List<String> features() {
        return levels.stream().skip(1).map(level -> column + "=" + level).toList();
    }
}
