package io.zonal.training;

import io.zonal.api.core.Network;
import io.zonal.validation.Rule;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A model, fitted to each split, and what it gave for the rows that it held out.
 *
 * @param members of an ensemble there are several to a split, whose outputs are averaged
 * @param means for each judged row, those of all outputs; none if its fold has no member
 * @param losses for each judged row; NaN if its fold has no member
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record CandidateModel(String name, List<Member> members, double[][] means, double[] losses) {
    record Member(int split, Network network) {}

    /** Returns the first member of a split, if it has one. */
    Optional<Network> of(int split) {
        return members.stream()
                .filter(member -> member.split() == split)
                .map(Member::network)
                .findFirst();
    }

    /** Returns its losses at the rows that another has too, and NaN at the rest. */
    double[] lossesAt(CandidateModel other) {
        return IntStream.range(0, losses.length)
                .mapToDouble(i -> Double.isNaN(other.losses[i]) ? Double.NaN : losses[i])
                .toArray();
    }

    int rank() {
        return members.get(0).network().link().indices();
    }

    double complexity() {
        return Rule.complexity(rank(), members.get(0).network().link().units() > 0);
    }

    /** Returns it as the rule sees it. */
    Rule.Entry entry() {
        return new Rule.Entry(losses, complexity());
    }
}
