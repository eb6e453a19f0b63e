package dev.bobbin.processor.read;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The fields of a Protocol Buffers message, by number. Kotlin's own reader of its metadata would put the Kotlin library
 * on every Java user's processor path, for the sake of five fields.
 */
final class ProtoMessage {
    private final Map<Integer, Long> numbers = new HashMap<>();
    private final Map<Integer, List<ByteBuffer>> parts = new HashMap<>();

    /** Reads all that remains in the buffer. */
    ProtoMessage(ByteBuffer bytes) {
        while (bytes.hasRemaining()) {
            int tag = (int) varint(bytes);
            int field = tag >>> 3;
            switch (tag & 7) {
                case 0 -> numbers.put(field, varint(bytes));
                case 1 -> bytes.getLong();
                case 2 ->
                    parts.computeIfAbsent(field, unused -> new ArrayList<>()).add(delimited(bytes));
                case 5 -> bytes.getInt();
                default -> throw new IllegalArgumentException("Unknown wire type in tag " + tag);
            }
        }
    }

    /** Takes a length from the buffer, and then that many bytes. */
    static ByteBuffer delimited(ByteBuffer bytes) {
        int length = (int) varint(bytes);
        ByteBuffer part = bytes.slice(bytes.position(), length);
        bytes.position(bytes.position() + length);
        return part;
    }

    private static long varint(ByteBuffer bytes) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    int number(int field, int absent) {
        return numbers.getOrDefault(field, (long) absent).intValue();
    }

    List<ProtoMessage> messages(int field) {
        return parts.getOrDefault(field, List.of()).stream()
                .map(part -> new ProtoMessage(part.duplicate()))
                .toList();
    }
}
