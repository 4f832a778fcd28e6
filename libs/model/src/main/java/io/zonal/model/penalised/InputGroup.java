package io.zonal.model.penalised;

import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.NumberCoding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Inputs that share a penalty: one number, or the indicators of one column.
 *
 * @param areLevels whether they are the indicators of all levels of a column but one
 */
public record InputGroup(List<Integer> inputs, boolean areLevels) {
    /** Groups those inputs of a coding that are to be used. The mark for a number's gaps is a group of its own. */
    public static List<InputGroup> of(Coding coding, IntPredicate isUsed) {
        List<InputGroup> groups = new ArrayList<>();
        for (int k = 0; k < coding.columns().size(); k++) {
            int first = coding.start(k);
            List<Integer> inputs = IntStream.range(first, coding.start(k + 1))
                    .filter(isUsed)
                    .boxed()
                    .toList();
            if (coding.columns().get(k) instanceof NumberCoding) {
                inputs.forEach(input -> groups.add(new InputGroup(List.of(input), input > first)));
            } else if (!inputs.isEmpty()) {
                groups.add(new InputGroup(inputs, true));
            }
        }
        return groups;
    }
}
