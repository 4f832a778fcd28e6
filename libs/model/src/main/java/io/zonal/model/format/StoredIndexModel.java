package io.zonal.model.format;

import com.google.common.primitives.Doubles;
import io.zonal.api.core.Activation;
import io.zonal.api.core.LinkNetwork;
import io.zonal.model.ExponentialFamily;
import io.zonal.model.IndexModel;
import io.zonal.model.Ranges;
import io.zonal.model.Scorecard;
import io.zonal.model.Scorecards;
import java.util.List;
import java.util.Locale;

/** An {@link IndexModel}, as a file has it. */
record StoredIndexModel(
        String family, List<Double> bases, List<Card> scorecards, List<List<Double>> ranges, Layers link) {
    record Card(int column, List<Double> knots, List<List<Double>> points, List<Double> slopes, List<Boolean> bent) {
        static Card of(Scorecard card) {
            return new Card(
                    card.column(),
                    Doubles.asList(card.knots().row(0)),
                    NestedLists.lists(card.points().transpose()),
                    Doubles.asList(card.slopes().row(0)),
                    card.bent());
        }

        /** Takes the slots of each column that has levels, and 0 for a number. */
        Scorecard toScorecard(int rank, List<Integer> slots) {
            if (column < 0 || column >= slots.size() || knots.isEmpty() == (slots.get(column) == 0)) {
                throw new IllegalArgumentException("a scorecard does not match its column");
            }
            return new Scorecard(
                    column,
                    NestedLists.row(knots),
                    NestedLists.matrix(points, rank, knots.isEmpty() ? slots.get(column) : knots.size() + 1)
                            .transpose(),
                    NestedLists.row(slopes),
                    List.copyOf(bent));
        }
    }

    record Layers(
            List<List<Double>> first,
            List<List<Double>> second,
            List<List<Double>> last,
            List<List<Double>> skip,
            String activation) {}

    static StoredIndexModel of(IndexModel model) {
        LinkNetwork link = model.link();
        return new StoredIndexModel(
                model.family().name().toLowerCase(Locale.ROOT),
                Doubles.asList(model.indices().bases().row(0)),
                model.indices().columns().stream().map(Card::of).toList(),
                NestedLists.lists(model.ranges().ends()),
                new Layers(
                        NestedLists.lists(link.first()),
                        NestedLists.lists(link.second()),
                        NestedLists.lists(link.last()),
                        NestedLists.lists(link.skip()),
                        link.activation().name().toLowerCase(Locale.ROOT)));
    }

    IndexModel toModel(int classes, List<Integer> slots) {
        ExponentialFamily kind = ExponentialFamily.valueOf(family.toUpperCase(Locale.ROOT));
        int rank = bases.size();
        int units = link.first().size();
        int outputs = kind == ExponentialFamily.MULTINOMIAL ? classes : 1;
        return new IndexModel(
                kind,
                classes > 0,
                new Scorecards(
                        NestedLists.row(bases),
                        scorecards.stream()
                                .map(card -> card.toScorecard(rank, slots))
                                .toList()),
                new Ranges(NestedLists.matrix(ranges, rank, 2)),
                new LinkNetwork(
                        NestedLists.matrix(link.first(), units, rank + 1),
                        NestedLists.matrix(link.second(), units, units + 1),
                        NestedLists.matrix(link.last(), outputs, units + 1),
                        NestedLists.matrix(link.skip(), outputs, rank),
                        Activation.valueOf(link.activation().toUpperCase(Locale.ROOT))));
    }
}
