package dev.bobbin.runtime.dispatch;

import dev.bobbin.runtime.method.MethodSpec;
import dev.bobbin.runtime.task.MethodConfig;
import org.jspecify.annotations.Nullable;

/** A method as one facade calls it: its present settings, and the dispatcher that reaches it. */
final class BoundMethod extends MethodConfig {
    private final MethodSpec spec;
    private final Dispatcher dispatcher;
    private final int id;

    /** The same without the dispatcher, so that a finished future does not keep the service alive. */
    private final MethodConfig unbound;

    BoundMethod(MethodConfig unbound, MethodSpec spec, Dispatcher dispatcher, int id) {
        super(unbound);
        this.unbound = unbound;
        this.spec = spec;
        this.dispatcher = dispatcher;
        this.id = id;
    }

    /** Returns the spec that this was made from. */
    MethodSpec spec() {
        return spec;
    }

    MethodConfig unbound() {
        return unbound;
    }

    @Nullable
    Object invoke(long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c) throws Throwable {
        return dispatcher.run(id, m, n, a, b, c);
    }

    @Nullable
    Object recover(long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c, Throwable cause)
            throws Throwable {
        return dispatcher.recover(id, m, n, a, b, c, cause);
    }
}
