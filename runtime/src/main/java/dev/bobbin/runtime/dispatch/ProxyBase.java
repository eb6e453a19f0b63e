package dev.bobbin.runtime.dispatch;

import java.util.Objects;

/** The superclass of generated proxies. It adds no method, since any might clash with one of the user's interfaces. */
public abstract class ProxyBase {
    final Object target;

    /** Remembers the object that the proxy stands in for. */
    protected ProxyBase(Object target) {
        this.target = Objects.requireNonNull(target, "target");
    }

    @Override
    public String toString() {
        return target.toString();
    }
}
