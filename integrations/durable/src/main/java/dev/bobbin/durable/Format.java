package dev.bobbin.durable;

import java.util.UUID;

/**
 * The version of the stored format, as the start of each row's {@code task_name}. A node claims rows by their whole name,
 * so it never touches those of a later version.
 */
final class Format {
    static final String CURRENT = "v1/";
    static final String CALL = CURRENT + "call/";
    static final String JOB = CURRENT + "job/";

    private Format() {}

    /** Returns a UUID of version 7. It begins with the time, which keeps the index's new entries together. */
    static String newId() {
        UUID random = UUID.randomUUID();
        return new UUID(
                        System.currentTimeMillis() << 16 | 0x7000 | (random.getMostSignificantBits() & 0xfff),
                        random.getLeastSignificantBits())
                .toString();
    }
}
