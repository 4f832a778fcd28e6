package io.zonal.runner;

import io.zonal.api.Notice;
import java.util.List;

/** What a model says about some rows. */
public final class Predictions {
    private final List<Prediction> rows;
    private final List<Notice> notices;

    Predictions(List<Prediction> rows, List<Notice> notices) {
        this.rows = List.copyOf(rows);
        this.notices = List.copyOf(notices);
    }

    /** Returns one prediction for each row, in order. */
    public List<Prediction> rows() {
        return rows;
    }

    /** Returns what was filled in, which levels were new, and which rows could not be scored. */
    public List<String> warnings() {
        return notices.stream().map(Notice::text).toList();
    }
}
