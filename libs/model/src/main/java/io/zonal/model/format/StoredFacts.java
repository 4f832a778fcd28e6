package io.zonal.model.format;

import com.google.common.collect.ImmutableMap;
import io.zonal.api.Monotone;
import io.zonal.model.Envelope;
import io.zonal.model.ModelFacts;
import io.zonal.model.Ranges;
import java.util.List;

/** {@link ModelFacts}, as a file has them. */
record StoredFacts(List<Held> monotone, List<Double> agreements, double deviation, double steepest, Box envelope) {
    record Held(String column, String way) {}

    record Box(List<Envelope.Feature> features, List<List<Double>> axes, List<List<Double>> ranges) {}

    static StoredFacts of(ModelFacts facts) {
        Envelope box = facts.envelope();
        return new StoredFacts(
                facts.monotone().entrySet().stream()
                        .map(held -> new Held(held.getKey(), held.getValue().toString()))
                        .toList(),
                facts.agreements(),
                facts.deviation(),
                facts.steepest(),
                new Box(
                        box.features(),
                        NestedLists.lists(box.axes()),
                        NestedLists.lists(box.ranges().ends())));
    }

    ModelFacts toFacts() {
        int count = envelope.features().size();
        return new ModelFacts(
                monotone.stream().collect(ImmutableMap.toImmutableMap(Held::column, held -> Monotone.of(held.way()))),
                List.copyOf(agreements),
                deviation,
                steepest,
                new Envelope(
                        List.copyOf(envelope.features()),
                        NestedLists.matrix(envelope.axes(), count, count),
                        new Ranges(NestedLists.matrix(envelope.ranges(), count, 2))));
    }
}
