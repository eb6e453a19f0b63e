package dev.bobbin.runtime.admission;

import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The {@code @OrderedBy} or {@code @LimitedBy} key of a call, and the hash that it had when the call was made. */
public record CallKey(@Nullable Object value, int hash) {
    private static final int MAX_LENGTH = 100;

    /** Or anyone could try all customer numbers until the hash fits. */
    private static final long SALT = ThreadLocalRandom.current().nextLong();

    /** Returns what people are shown: a short hash, the same throughout the JVM's life, or else the key's own text. */
    public String label(boolean showKeys) {
        if (!showKeys) {
            return "#" + HexFormat.of().toHexDigits(new SplittableRandom(SALT + hash).nextLong(), 6);
        }
        try {
            String text = String.valueOf(value);
            return text.length() <= MAX_LENGTH ? text : text.substring(0, MAX_LENGTH) + "...";
        } catch (Throwable brokenToString) {
            return label(false);
        }
    }
}
