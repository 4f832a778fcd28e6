package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.tables.coding.Category;
import io.zonal.tables.source.Names;
import java.util.Arrays;
import java.util.List;

/** Of two classes, the second is the event. This puts the one that a user names there. */
public final class PositiveClass {
    private PositiveClass() {}

    /** Returns the same rows, with their classes exchanged if need be. */
    public static TypedRows applyTo(TypedRows rows, String name) {
        TypedColumn target = rows.target();
        List<String> classes = target.levels();
        if (classes.size() != 2) {
            throw new BadInputException("a positive class is one of two, and the target '" + target.name() + "' "
                            + (classes.isEmpty() ? "is a number" : "has " + classes.size()))
                    .mendedBy(Setting.READING);
        }
        int position = new Category(target.name(), classes).indexOf(name);
        if (position < 0) {
            throw new BadInputException("the target '" + target.name() + "' has no class '" + name
                    + "'; its classes are " + Names.quoted(classes));
        }
        return position == 1
                ? rows
                : rows.with(
                        target,
                        new TypedColumn(
                                target.name(),
                                target.role(),
                                target.reason(),
                                TypedColumn.Kind.LEVELS,
                                List.of(classes.get(1), classes.get(0)),
                                target.listsAll(),
                                target.insisted()),
                        new Exchange());
    }

    private record Exchange() implements Blocks.Mapping<RawBlock, RawBlock> {
        @Override
        public RawBlock apply(RawBlock block, Kernels kernels) {
            double[][] columns = new double[block.dimension()][];
            Arrays.setAll(columns, block::column);
            return new RawBlock(
                            columns,
                            Arrays.stream(block.labels())
                                    .map(label -> 1 - label)
                                    .toArray())
                    .withTags(block.tags());
        }
    }
}
