package io.zonal.core.simd.ensemble;

import io.zonal.api.core.Architecture;
import io.zonal.api.core.Core;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Examples;
import io.zonal.api.core.Network;
import io.zonal.api.core.SlotRows;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.toolkit.plugin.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The core's {@link Ensemble}. Where a vector has fewer lanes than it has members, they form teams, which threads share out. */
public final class LaneEnsemble implements Ensemble {
    private final Core core;
    private final List<Team> teams = new ArrayList<>();

    /** Takes members of one shape. */
    public LaneEnsemble(Architecture architecture, List<Start> starts, Backend backend, Core core) {
        if (starts.isEmpty() || starts.size() > MEMBERS) {
            throw new IllegalArgumentException("need 1 to " + MEMBERS + " members, not " + starts.size());
        }
        this.core = core;
        List<ColumnTerms> columns = ColumnTerms.of(architecture);
        int lanes = backend.newLanePrimitives().lanes();
        for (int first = 0; first < starts.size(); first += lanes) {
            List<Start> own = starts.subList(first, Math.min(starts.size(), first + lanes));
            teams.add(new Team(architecture, columns, own, first, backend.newLanePrimitives()));
        }
    }

    private <T> List<T> ofEachTeam(Function<Team, T> task) {
        return Parallel.map(core, teams.size(), k -> task.apply(teams.get(k)));
    }

    @Override
    public void train(Examples examples, List<Step> steps) {
        ofEachTeam(team -> {
            team.train(examples, steps);
            return team;
        });
    }

    @Override
    public List<Network> members() {
        return ofEachTeam(Team::members).stream().flatMap(List::stream).toList();
    }

    @Override
    public float[][] outputs(SlotRows rows, int from, int to) {
        return ofEachTeam(team -> team.outputs(rows, from, to)).stream()
                .flatMap(Arrays::stream)
                .toArray(float[][]::new);
    }
}
