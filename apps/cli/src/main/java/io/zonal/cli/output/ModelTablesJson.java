package io.zonal.cli.output;

import com.google.common.primitives.Doubles;
import io.zonal.model.explain.ModelTables;
import java.io.Writer;
import java.util.List;
import java.util.Locale;

/** The tables of a model, as JSON. */
public final class ModelTablesJson {
    private ModelTablesJson() {}

    /** Prints one object. For several targets it lists one for each. */
    public static void print(List<ModelTables> models, Writer out) {
        JsonObject.write(out, object -> {
            if (models.size() == 1) {
                describe(object, models.get(0));
            } else {
                object.objects("targets", models, ModelTablesJson::describe);
            }
        });
    }

    private static void describe(JsonObject json, ModelTables model) {
        json.text("target", model.target())
                .text("scale", word(model.scale()))
                .texts("classes", model.classes())
                .objects(
                        "indices",
                        model.indices(),
                        (object, index) -> object.number("base", index.base())
                                .number("agreement", index.agreement())
                                .flag("stable", index.isStable()))
                .objects(
                        "columns",
                        model.columns(),
                        (object, column) -> describe(object, column, model.hasRelativities()))
                .objects(
                        "offsets",
                        model.offsets(),
                        (object, offset) -> object.text("name", offset.name()).flag("exposure", offset.isExposure()))
                .object("link", object -> describe(object, model.link()));
    }

    private static void describe(JsonObject json, ModelTables.Column column, boolean hasRelativities) {
        json.text("name", column.name());
        column.monotone().ifPresent(way -> json.text("monotone", way.toString()));
        json.objects("entries", column.entries(), (object, entry) -> {
            object.text("kind", word(entry.kind()));
            switch (entry.kind()) {
                case VALUE, BEYOND -> object.number("value", Double.parseDouble(entry.label()));
                case LEVEL -> object.text("level", entry.label());
                case GAP -> object.text("codes", entry.label());
                case OTHER -> {}
            }
            object.numbers("points", Doubles.toArray(entry.points()));
            if (hasRelativities) {
                object.number("relativity", Math.exp(entry.points().get(0)));
            }
        });
        if (!column.slopes().isEmpty()) {
            json.numbers("slopes", Doubles.toArray(column.slopes()));
        }
    }

    private static void describe(JsonObject json, ModelTables.Link link) {
        if (link instanceof ModelTables.Sum sum) {
            json.text("kind", "sum").number("factor", sum.factor()).number("shift", sum.shift());
        } else if (link instanceof ModelTables.Affine affine) {
            json.text("kind", "affine").rows("weights", affine.weights());
        } else if (link instanceof ModelTables.Grid grid) {
            json.text("kind", "grid")
                    .objects("axes", grid.axes(), (object, axis) -> object.numbers("values", Doubles.toArray(axis)))
                    .objects("scores", grid.scores(), (object, scores) -> object.rows("values", scores));
        } else {
            json.text("kind", "profiles")
                    .objects("profiles", ((ModelTables.Profiles) link).each(), ModelTablesJson::describe);
        }
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
