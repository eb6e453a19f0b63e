package dev.bobbin.runtime.thread;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds {@link VarHandle}s from static initialisers. */
public final class Handles {
    private Handles() {}

    /** Returns the handle of a field of {@code holder}. */
    public static VarHandle field(MethodHandles.Lookup lookup, Class<?> holder, String name, Class<?> type) {
        return ConstantBootstraps.fieldVarHandle(lookup, name, VarHandle.class, holder, type);
    }
}
