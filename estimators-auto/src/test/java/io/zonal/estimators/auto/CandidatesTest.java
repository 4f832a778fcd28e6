package io.zonal.estimators.auto;

import static io.zonal.api.spi.Trait.ADDS_DIRECTIONS;
import static io.zonal.api.spi.Trait.AUTO_CANDIDATE;
import static io.zonal.api.spi.Trait.NEEDS_LINK;
import static io.zonal.api.spi.Trait.NEEDS_START;
import static io.zonal.api.spi.Trait.REFINER;
import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Traits;
import java.util.List;
import org.junit.jupiter.api.Test;

class CandidatesTest {
    private static final Estimator UNUSED = problem -> {
        throw new AssertionError("listing candidates runs none");
    };

    @Test
    void traitsGiveTheRoles() {
        Candidates candidates = Candidates.in(
                Stub.catalogue(
                        new Stub("adding", Traits.of(AUTO_CANDIDATE, ADDS_DIRECTIONS), UNUSED),
                        new Stub("both", Traits.of(AUTO_CANDIDATE, REFINER), UNUSED),
                        new Stub("following", Traits.of(AUTO_CANDIDATE, REFINER, NEEDS_START), UNUSED),
                        new Stub(
                                "harmonic",
                                Traits.of(AUTO_CANDIDATE).harmonicAt(2, 6),
                                List.of(Option.integer("degree", "degree", 2, 2, 6)),
                                UNUSED),
                        new Stub("informed", Traits.of(AUTO_CANDIDATE, NEEDS_LINK), UNUSED),
                        new Stub("shy", Traits.of(REFINER), UNUSED)),
                AUTO_CANDIDATE,
                3,
                false);
        assertThat(candidates.starters())
                .extracting(Candidate::name)
                .containsExactly("both", "harmonic:degree=2", "harmonic:degree=3", "adding");
        assertThat(candidates.refiners()).extracting(Candidate::name).containsExactly("both", "following");
    }

    @Test
    void theHighestDegreeIsPassedOnButIsNoPartOfTheName() {
        Stub deep = new Stub(
                "deep", Traits.of(AUTO_CANDIDATE), List.of(Option.integer("max-degree", "degree", 4, 1, 6)), UNUSED);
        Candidate candidate = Candidates.in(Stub.catalogue(deep), AUTO_CANDIDATE, 2, false)
                .starters()
                .get(0);
        assertThat(candidate.name()).isEqualTo("deep");
        assertThat(candidate.step()).hasToString("deep:max-degree=2");
    }
}
