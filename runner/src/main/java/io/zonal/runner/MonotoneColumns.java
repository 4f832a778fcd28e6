package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.Monotone;
import io.zonal.api.Setting;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.tables.dates.DatePart;
import io.zonal.tables.source.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the columns that a user holds to one way. */
final class MonotoneColumns {
    private MonotoneColumns() {}

    /** Returns them by their places in a coding, or refuses those that have no order. */
    static Map<Integer, Monotone> in(Coding coding, Map<String, Monotone> byName, int classes) {
        if (classes > 2 && !byName.isEmpty()) {
            throw new BadInputException(
                    "a monotone model is for a number or two classes, as " + classes + " classes have no way up");
        }
        List<String> names = coding.columns().stream().map(ColumnCoding::name).toList();
        Map<Integer, Monotone> byPlace = new LinkedHashMap<>();
        byName.forEach((name, way) -> {
            int place = names.indexOf(name);
            if (names.contains(DatePart.TREND.nameIn(name))) {
                throw new BadInputException("'" + name + "' is a date; its part that can be monotone is '"
                        + DatePart.TREND.nameIn(name) + "'");
            }
            if (place < 0) {
                throw Names.unknown("predictor", name, names);
            }
            if (coding.partOfDate(place).filter(part -> part != DatePart.TREND).isPresent()) {
                throw new BadInputException("'" + name + "' is a cycle, so it cannot be monotone");
            }
            if (!(coding.columns().get(place) instanceof NumberCoding)) {
                throw new BadInputException("'" + name
                                + "' has levels, which have no order, so it cannot be monotone; give it as numbers")
                        .mendedBy(Setting.READING);
            }
            byPlace.put(place, way);
        });
        return byPlace;
    }
}
