package io.zonal.tables.coding;

import io.zonal.api.Matrix;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.ColumnSummary.Effect;
import io.zonal.tables.ColumnSummary.Role;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A column, with its part in some directions, which are given as loadings of the inputs. */
public final class ColumnEffects implements ColumnSummary {
    private final ColumnUse use;
    private final Coding coding;

    /** The column's own loadings, in each direction. */
    private final List<double[]> parts;

    private record Listed(Kind kind, String level, long rows, Matrix row) implements Effect {
        @Override
        public double[] values() {
            return row.row(0);
        }
    }

    /** Takes one array of loadings for each direction. */
    public ColumnEffects(ColumnUse use, Coding coding, List<double[]> directions) {
        this.use = use;
        this.coding = coding;
        this.parts = use.role() == Role.PREDICTOR
                ? directions.stream()
                        .map(loadings -> coding.part(loadings, use.position()))
                        .toList()
                : List.of();
    }

    @Override
    public String name() {
        return use.name();
    }

    @Override
    public String source() {
        return coding.dates().source(name());
    }

    @Override
    public Role role() {
        return use.role();
    }

    @Override
    public long missing() {
        return use.missing();
    }

    @Override
    public Optional<String> reason() {
        return Optional.of(use.reason()).filter(reason -> !reason.isEmpty() && role() != Role.PREDICTOR);
    }

    @Override
    public boolean isCategorical() {
        return use.isCategorical();
    }

    @Override
    public double[] loadings() {
        return isCategorical()
                ? new double[0]
                : parts.stream().mapToDouble(part -> part[0]).toArray();
    }

    @Override
    public List<Effect> effects() {
        if (role() != Role.PREDICTOR) {
            return List.of();
        }
        ColumnCoding column = coding.columns().get(use.position());
        if (column instanceof NumberCoding number) {
            return number.width() < 2 ? List.of() : List.of(effect(Effect.Kind.GAP, "", number.gaps(), parts, 1));
        }
        LevelCoding levels = (LevelCoding) column;
        List<double[]> ofGroups = parts.stream().map(levels::effects).toList();
        return IntStream.range(0, levels.slots().size())
                .filter(slot -> levels.slots().get(slot).group() != LevelCoding.TYPICAL)
                .boxed()
                .collect(Collectors.groupingBy(
                        slot -> levels.slots().get(slot).group(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(slots -> ofGroup(levels, slots, ofGroups))
                .toList();
    }

    private Effect ofGroup(LevelCoding levels, List<Integer> slots, List<double[]> ofGroups) {
        int first = slots.get(0);
        int count = levels.levels().size();
        Effect.Kind kind = first > count
                ? Effect.Kind.GAP
                : first == count || slots.size() > 1 ? Effect.Kind.POOLED : Effect.Kind.LEVEL;
        return effect(
                kind,
                kind == Effect.Kind.LEVEL ? levels.levels().get(first) : "",
                slots.stream()
                        .mapToLong(slot -> levels.slots().get(slot).rows())
                        .sum(),
                ofGroups,
                levels.slots().get(first).group());
    }

    /** Takes an array for each direction, and the effect's position in them. */
    private static Effect effect(Effect.Kind kind, String level, long rows, List<double[]> byDirection, int position) {
        return new Listed(
                kind,
                level,
                rows,
                Matrix.ofRows(byDirection.stream()
                        .mapToDouble(values -> values[position])
                        .toArray()));
    }
}
