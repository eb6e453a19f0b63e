package dev.bobbin.console;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;

import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The console's JSON. Jackson is loaded with this class, so a console that nobody opens does not slow the start. */
final class Json {
    /** ASCII survives any log's encoding, and has no line breaks but those that JSON escapes. */
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .build();

    private Json() {}

    static byte[] bytes(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    /** Returns the value on one line, so that a user's text cannot pass for an entry of the log. */
    static String line(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    /** Reads an object whose values are strings, numbers or booleans, and gives each as text. */
    static Map<String, String> fields(byte[] body) {
        JsonNode object;
        try {
            object = MAPPER.readTree(body);
        } catch (JacksonException e) {
            throw new HttpError(HTTP_BAD_REQUEST, "The request's body is not JSON: " + e.getOriginalMessage());
        }
        if (!object.isObject()) {
            throw new HttpError(
                    HTTP_BAD_REQUEST, "The request's body is not a JSON object. Send {\"key\": \"value\"}.");
        }
        Map<String, String> fields = new LinkedHashMap<>();
        object.forEachEntry((key, value) -> {
            if (value.isNull() || value.isContainer()) {
                throw new HttpError(
                        HTTP_BAD_REQUEST, "The value of " + line(key) + " is not a string, a number or a boolean.");
            }
            fields.put(key, value.asString());
        });
        return fields;
    }
}
