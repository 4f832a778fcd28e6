package io.zonal.spark.frames;

import io.zonal.model.FittedModel;
import io.zonal.model.format.ModelJson;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The model of a stage, as its text and as what that says. */
public final class StageModel {
    final String json;
    final FittedModel fitted;

    public StageModel(String json) {
        this.json = json;
        this.fitted = ModelJson.read(json.getBytes(StandardCharsets.UTF_8));
    }

    public int rank() {
        return fitted.description().directions().rows();
    }

    public List<String> classes() {
        return fitted.description().classes();
    }

    public int featureCount() {
        return fitted.coding().features().size();
    }

    /** Returns the columns that have a part in an explanation. It refuses a model of a format that has none. */
    public List<String> explainedColumns() {
        fitted.indexModel("explained");
        return fitted.usedColumns();
    }
}
