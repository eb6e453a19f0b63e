package dev.bobbin.durable;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;

/** The JSON of a row's {@code task_data}. The arguments stay bytes, so that only the user's mapper ever interprets them. */
final class Envelope {
    private static final byte[] NO_ARGUMENTS = "{}".getBytes(UTF_8);

    /** How many claims in a row have ended without a word from their node. */
    final int crashes;

    /** What a job's due time was worked out from. Empty for a call. */
    final String timing;

    final byte[] arguments;

    private Envelope(int crashes, String timing, byte[] arguments) {
        this.crashes = crashes;
        this.timing = timing;
        this.arguments = arguments;
    }

    static Envelope ofCall(byte[] arguments) {
        return new Envelope(0, "", arguments);
    }

    static Envelope ofJob(String timing) {
        return new Envelope(0, timing, NO_ARGUMENTS);
    }

    /** Returns null if the data is damaged. */
    static @Nullable Envelope parse(byte[] data) {
        int crashes = 0;
        String timing = "";
        byte[] arguments = null;
        try (JsonParser json = JsonMapper.shared().createParser(data)) {
            json.nextToken();
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                JsonToken value = json.nextToken();
                int start = (int) json.currentTokenLocation().getByteOffset();
                json.skipChildren();
                if (name.equals("crashes")) {
                    crashes = json.getIntValue();
                } else if (name.equals("timing")) {
                    timing = json.getString();
                } else if (name.equals("arguments") && value == JsonToken.START_OBJECT && start >= 0) {
                    arguments = Arrays.copyOfRange(
                            data, start, (int) json.currentLocation().getByteOffset());
                }
            }
        } catch (JacksonException damaged) {
            return null;
        }
        return arguments == null ? null : new Envelope(crashes, timing, arguments);
    }

    /** Returns the data with another count of crashes, or as it is if it is damaged. */
    static byte[] withCrashes(byte[] data, IntUnaryOperator change) {
        Envelope old = parse(data);
        return old == null ? data : new Envelope(change.applyAsInt(old.crashes), old.timing, old.arguments).toBytes();
    }

    byte[] toBytes() {
        String ofJob =
                timing.isEmpty() ? "" : ",\"timing\":" + JsonMapper.shared().writeValueAsString(timing);
        ByteArrayOutputStream out = new ByteArrayOutputStream(arguments.length + 32);
        out.writeBytes(("{\"crashes\":" + crashes + ofJob + ",\"arguments\":").getBytes(UTF_8));
        out.writeBytes(arguments);
        out.write('}');
        return out.toByteArray();
    }
}
