package dev.bobbin.runtime.dispatch;

import org.jspecify.annotations.Nullable;

/** Lets generated code see through a proxy, so that no call is dispatched twice. */
public final class Proxies {
    private Proxies() {}

    /** Returns the object that the candidate stands in for, or the candidate itself if it is not a proxy. */
    @SuppressWarnings("unchecked") // A proxy implements no interface that its target does not.
    public static <T extends @Nullable Object> T unwrap(T candidate) {
        return candidate instanceof ProxyBase proxy ? (T) proxy.target : candidate;
    }
}
