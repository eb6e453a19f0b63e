package dev.bobbin.runtime.failure;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A failure that nobody has read yet. Each future that the failure reaches holds this object, so once it has been
 * collected, nobody ever can read it.
 */
public abstract class UnreadFailure {
    UnreadFailure() {}

    /** Calls the report off. May be called more than once. */
    public abstract void markRead();

    /** Returns one that stands for all of these, for a future that shows only the first of several failures. */
    public static @Nullable UnreadFailure combine(List<UnreadFailure> failures) {
        return failures.size() > 1 ? new Several(failures) : failures.isEmpty() ? null : failures.get(0);
    }

    private static final class Several extends UnreadFailure {
        /** A chain that combines failures without end lets go of the older ones, which are then reported. */
        private static final int MAX_DEPTH = 64;

        private volatile List<UnreadFailure> parts;
        private int depth;

        Several(List<UnreadFailure> failures) {
            List<UnreadFailure> kept = new ArrayList<>();
            for (UnreadFailure part : failures) {
                int below = part instanceof Several several && !several.parts.isEmpty() ? several.depth : 0;
                if (below < MAX_DEPTH) {
                    kept.add(part);
                    depth = Math.max(depth, below + 1);
                }
            }
            parts = kept;
        }

        @Override
        public void markRead() {
            List<UnreadFailure> unread = parts;
            parts = List.of();
            unread.forEach(UnreadFailure::markRead);
        }
    }
}
