package io.zonal.formats.text;

import io.zonal.tables.source.Cells;
import java.util.List;

/**
 * One record of a delimited file.
 *
 * @param number the line on which it starts, from 1
 * @param cells its cells, without the spaces around them
 */
record Line(long number, List<String> cells) {

    long filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    long numeric() {
        return cells.stream().filter(Cells::isNumber).count();
    }
}
