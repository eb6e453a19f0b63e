package dev.bobbin.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;

/**
 * A method of a facade.
 *
 * @param mark the {@code @Async} that governs it
 * @param rivals types that pass down other settings for it, none of which overrides the rest
 * @param result what the facade's future holds
 * @param keys the parameters marked {@code @OrderedBy}
 */
public record AsyncMethod(
        Signature signature, Mark mark, List<String> rivals, Returns returns, TypeName result, List<Key> keys) {

    /** What the user's method returns. */
    public enum Returns {
        NOTHING,
        VALUE,
        STAGE,
        FUTURE
    }

    /** An {@code @OrderedBy} parameter, by its position. */
    public record Key(int index, Site site) {}

    /** Whether the facade's method returns a future. */
    public boolean awaitable() {
        return returns != Returns.NOTHING || mark.flag("awaitable");
    }
}
