package io.zonal.tables.source;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Storage;
import java.util.List;
import java.util.function.Function;

/**
 * Encoded rows that have a target.
 *
 * @param seen the rows that were read
 * @param kept those that have a target
 * @param gaps the missing cells of each column of the source, in all rows
 */
public record StoredRows(long seen, long kept, List<Long> gaps, Function<Storage, Blocks<RawBlock>> blocks) {}
