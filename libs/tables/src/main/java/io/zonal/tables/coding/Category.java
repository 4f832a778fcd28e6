package io.zonal.tables.coding;

import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Flags;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A column of text, which becomes one predictor of 0 or 1 for each of its levels but the first. */
public final class Category implements Serializable {
    private static final long serialVersionUID = 1;

    private static final Pattern DECIMAL = Pattern.compile("-?(0|[1-9]\\d*)\\.\\d+([eE][-+]?\\d+)?");
    private static final Pattern WHOLE = Pattern.compile("-?\\d+\\.0*");

    private final String column;
    private final List<String> levels;

    /** The position of each level, under its own spelling and under its plain one. */
    private final Map<String, Integer> positions = new HashMap<>();

    /** Takes two or more different levels. */
    public Category(String column, List<String> levels) {
        if (levels.size() < 2 || Set.copyOf(levels).size() < levels.size()) {
            throw new IllegalArgumentException("'" + column + "' needs two or more different levels");
        }
        this.column = column;
        this.levels = List.copyOf(levels);
        levels.forEach(level -> positions.put(level, positions.size()));
        levels.forEach(level -> positions.putIfAbsent(plain(level), positions.get(level)));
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

    /**
     * Returns the position of a cell among the levels, or -1. Programs spell truth values and numbers differently, so
     * {@code True} also finds {@code yes}, and {@code 10.0} finds {@code 10}.
     */
    public int indexOf(String cell) {
        Integer exact = positions.get(cell);
        Integer found = exact != null ? exact : positions.get(plain(cell));
        return found != null ? found : Flags.among(levels, cell);
    }

    private static String plain(String spelt) {
        String cell = spelt.strip();
        return WHOLE.matcher(cell).matches()
                ? cell.substring(0, cell.indexOf('.'))
                : DECIMAL.matcher(cell).matches() ? Cells.textOf(Double.parseDouble(cell)) : cell;
    }
}
