package io.zonal.model.format;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.model.FittedModel;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The file format of a model: a name, a version, the content, and a checksum of the content. */
public final class ModelJson {
    private static final String FORMAT = "zonal-model";
    private static final int VERSION = 3;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    private ModelJson() {}

    /** Writes a model. */
    public static String write(FittedModel model) {
        ObjectNode file = JSON.createObjectNode().put("format", FORMAT).put("version", VERSION);
        file.setAll(JSON.<ObjectNode>valueToTree(StoredModel.of(model)));
        return file.put("checksum", checksum(file)).toPrettyString() + "\n";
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
            JsonNode root = JSON.readTree(json);
            return (root.isArray() && !root.isEmpty() ? root.valueStream() : Stream.of(root))
                    .map(ModelJson::read)
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new BadInputException("the model is damaged: " + e.getMessage(), e);
        } catch (JacksonException e) {
            throw new BadInputException(
                    "the model is cut short, damaged or not JSON: "
                            + e.getOriginalMessage().lines().findFirst().orElse(""),
                    e);
        }
    }

    private static FittedModel read(JsonNode node) {
        if (!(node instanceof ObjectNode file)
                || !file.path("format").asString("").equals(FORMAT)) {
            throw new BadInputException("this is not a Zonal model").mendedBy(Setting.MODEL);
        }
        int version = file.path("version").asInt(0);
        if (version > VERSION) {
            throw new BadInputException("the model has format version " + version + ", and this Zonal reads up to "
                    + VERSION + "; use a newer Zonal");
        }
        String stated = file.path("checksum").asString("");
        if (!stated.equals(checksum(file.without("checksum")))) {
            throw new BadInputException("the model was edited or damaged: its checksum does not match; fit it again");
        }
        if (version < 2) {
            file.putNull("coding").putNull("projection").putNull("predictor");
        }
        if (version < 3) {
            file.putNull("calibration");
            if (file.get("coding") instanceof ObjectNode coding) {
                coding.putNull("missingValues").putNull("ranges");
            }
        }
        return JSON.treeToValue(file.without(List.of("format", "version")), StoredModel.class)
                .toModel();
    }

    /** Hashes values and not their spelling, so that reformatting the file changes nothing. */
    private static String checksum(JsonNode content) {
        Hasher hasher = Hashing.sha256().newHasher();
        feed(content, hasher);
        return hasher.hash().toString();
    }

    private static void feed(JsonNode node, Hasher hasher) {
        hasher.putInt(node.size());
        if (node.isObject()) {
            node.propertyNames().stream()
                    .sorted()
                    .forEach(name -> feed(node.get(name), hasher.putUnencodedChars(name)));
        } else if (node.isArray()) {
            node.forEach(item -> feed(item, hasher));
        } else if (node.isNumber()) {
            hasher.putDouble(node.doubleValue() + 0.0);
        } else {
            hasher.putUnencodedChars(node.asString(""));
        }
    }
}
