package dev.bobbin.runtime.core;

import dev.bobbin.pool.PoolSpec;
import java.util.function.Supplier;

/** The settings that a pool has at the moment. */
public final class CurrentSpec implements Supplier<PoolSpec> {
    private volatile PoolSpec spec;

    public CurrentSpec(PoolSpec spec) {
        this.spec = spec;
    }

    @Override
    public PoolSpec get() {
        return spec;
    }

    public void set(PoolSpec next) {
        spec = next;
    }
}
