package io.zonal.model.format;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.model.FittedModel;
import io.zonal.model.Forecaster;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The file format of a model: a name, a version, the content, and a checksum of the content. */
public final class ModelJson {
    private static final String FORMAT = "zonal-model";
    private static final int VERSION = 4;

    private ModelJson() {}

    /** Writes a model. One of an older format is written as it was read. */
    public static String write(FittedModel model) {
        if (model.predictor() instanceof OlderForecaster older) {
            return JsonTrees.print(older.file()) + "\n";
        }
        Map<String, @Nullable Object> file = new LinkedHashMap<>();
        file.put("format", FORMAT);
        file.put("version", VERSION);
        file.putAll(
                JsonTrees.members(RecordTrees.toTree(StoredModel.of(model, (Forecaster.OfIndices) model.predictor()))));
        file.put("checksum", checksum(file));
        return JsonTrees.print(file) + "\n";
    }

    /** Writes the models of several targets as an array, and a single one as it is. */
    public static String writeAll(List<FittedModel> models) {
        return models.size() == 1
                ? write(models.get(0))
                : models.stream().map(model -> write(model).strip()).collect(Collectors.joining(", ", "[ ", " ]\n"));
    }

    /** Reads a model, refusing one that is cut short, changed or newer. */
    public static FittedModel read(byte[] json) {
        List<FittedModel> models = readAll(json);
        if (models.size() > 1) {
            throw new BadInputException(
                    "this holds the models of " + models.size() + " targets; read it with Model.loadAll");
        }
        return models.get(0);
    }

    /** Reads one model, or an array of them. */
    public static List<FittedModel> readAll(byte[] json) {
        try {
            Object root = JsonTrees.parse(json);
            Stream<?> files =
                    root instanceof List<?> several && !several.isEmpty() ? several.stream() : Stream.of(root);
            return files.map(JsonTrees::members).map(ModelJson::read).toList();
        } catch (IllegalArgumentException e) {
            throw new BadInputException("the model is damaged: " + e.getMessage(), e);
        } catch (JacksonException e) {
            throw new BadInputException(
                    "the model is cut short, damaged or not JSON: "
                            + e.getOriginalMessage().lines().findFirst().orElse(""),
                    e);
        }
    }

    private static FittedModel read(Map<String, @Nullable Object> whole) {
        Map<String, @Nullable Object> file = new LinkedHashMap<>(whole);
        if (!FORMAT.equals(file.get("format"))) {
            throw new BadInputException("this is not a Zonal model").mendedBy(Setting.MODEL);
        }
        int version = file.get("version") instanceof Number number ? number.intValue() : 0;
        if (version > VERSION) {
            throw new BadInputException("the model has format version " + version + ", and this Zonal reads up to "
                    + VERSION + "; use a newer Zonal");
        }
        Object stated = file.remove("checksum");
        if (!checksum(file).equals(stated)) {
            throw new BadInputException("the model was edited or damaged: its checksum does not match; fit it again");
        }
        return version == VERSION
                ? RecordTrees.toRecord(file, StoredModel.class).toModel()
                : RecordTrees.toRecord(completed(file), StoredOlderModel.class).toModel(whole);
    }

    /** Adds the keys that an older format may lack. */
    private static Map<String, @Nullable Object> completed(Map<String, @Nullable Object> file) {
        Stream.of("coding", "projection", "predictor", "calibration").forEach(key -> file.putIfAbsent(key, null));
        if (file.get("coding") != null) {
            Map<String, @Nullable Object> coding = new LinkedHashMap<>(JsonTrees.members(file.get("coding")));
            coding.putIfAbsent("numberForms", null);
            coding.put("offsets", List.of());
            coding.put("farValues", List.of());
            coding.put("dates", List.of());
            file.put("coding", coding);
        }
        return file;
    }

    /** Hashes values and not their spelling, so that reformatting the file changes nothing. */
    private static String checksum(Object content) {
        Hasher hasher = Hashing.sha256().newHasher();
        feed(content, hasher);
        return hasher.hash().toString();
    }

    private static void feed(@Nullable Object tree, Hasher hasher) {
        if (tree instanceof Map<?, ?> members) {
            hasher.putInt(members.size());
            new TreeMap<>(JsonTrees.members(tree))
                    .forEach((name, value) -> feed(value, hasher.putUnencodedChars(name)));
        } else if (tree instanceof List<?> items) {
            hasher.putInt(items.size());
            items.forEach(item -> feed(item, hasher));
        } else if (tree instanceof Number number) {
            hasher.putInt(0).putDouble(number.doubleValue() + 0.0);
        } else {
            hasher.putInt(0).putUnencodedChars(Objects.toString(tree, ""));
        }
    }
}
