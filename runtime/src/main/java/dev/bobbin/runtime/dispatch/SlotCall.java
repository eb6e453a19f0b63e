package dev.bobbin.runtime.dispatch;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A call that keeps its arguments in the slots of a {@link Dispatcher}. Each subclass has only some of the slots, and
 * fills the object up to a multiple of eight bytes: with compressed references, 48 for one slot, 72 for all, and 56 for
 * the rest.
 *
 * <p>No field is final, since that would put a memory barrier into every call. The queue publishes the object.
 */
abstract class SlotCall extends Call<@Nullable Object> {
    private @Nullable Endpoint endpoint;

    private SlotCall(Endpoint endpoint) {
        super(endpoint.returnsStage());
        this.endpoint = endpoint;
    }

    final @Nullable Object invokeWith(long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c)
            throws Throwable {
        return requireNonNull(endpoint).invoke(m, n, a, b, c);
    }

    @Override
    protected void forget() {
        endpoint = null;
    }

    static final class OneInt extends SlotCall {
        private int m;

        OneInt(Endpoint endpoint, int m) {
            super(endpoint);
            this.m = m;
        }

        @Override
        protected @Nullable Object invoke() throws Throwable {
            return invokeWith(m, 0, null, null, null);
        }
    }

    static final class OneReference extends SlotCall {
        private @Nullable Object a;

        OneReference(Endpoint endpoint, @Nullable Object a) {
            super(endpoint);
            this.a = a;
        }

        @Override
        protected @Nullable Object invoke() throws Throwable {
            return invokeWith(0, 0, a, null, null);
        }

        @Override
        protected void forget() {
            super.forget();
            a = null;
        }
    }

    static final class LongAndReference extends SlotCall {
        private long m;
        private @Nullable Object a;

        LongAndReference(Endpoint endpoint, long m, @Nullable Object a) {
            super(endpoint);
            this.m = m;
            this.a = a;
        }

        @Override
        protected @Nullable Object invoke() throws Throwable {
            return invokeWith(m, 0, a, null, null);
        }

        @Override
        protected void forget() {
            super.forget();
            a = null;
        }
    }

    static final class IntsAndReference extends SlotCall {
        private int m;
        private int n;
        private @Nullable Object a;

        IntsAndReference(Endpoint endpoint, int m, int n, @Nullable Object a) {
            super(endpoint);
            this.m = m;
            this.n = n;
            this.a = a;
        }

        @Override
        protected @Nullable Object invoke() throws Throwable {
            return invokeWith(m, n, a, null, null);
        }

        @Override
        protected void forget() {
            super.forget();
            a = null;
        }
    }

    static final class IntAndReferences extends SlotCall {
        private int m;
        private @Nullable Object a;
        private @Nullable Object b;

        IntAndReferences(Endpoint endpoint, int m, @Nullable Object a, @Nullable Object b) {
            super(endpoint);
            this.m = m;
            this.a = a;
            this.b = b;
        }

        @Override
        protected @Nullable Object invoke() throws Throwable {
            return invokeWith(m, 0, a, b, null);
        }

        @Override
        protected void forget() {
            super.forget();
            a = null;
            b = null;
        }
    }

    static final class References extends SlotCall {
        private @Nullable Object a;
        private @Nullable Object b;
        private @Nullable Object c;

        References(Endpoint endpoint, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            super(endpoint);
            this.a = a;
            this.b = b;
            this.c = c;
        }

        @Override
        protected @Nullable Object invoke() throws Throwable {
            return invokeWith(0, 0, a, b, c);
        }

        @Override
        protected void forget() {
            super.forget();
            a = null;
            b = null;
            c = null;
        }
    }

    static final class Full extends SlotCall {
        private long m;
        private long n;
        private @Nullable Object a;
        private @Nullable Object b;
        private @Nullable Object c;

        Full(Endpoint endpoint, long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            super(endpoint);
            this.m = m;
            this.n = n;
            this.a = a;
            this.b = b;
            this.c = c;
        }

        @Override
        protected @Nullable Object invoke() throws Throwable {
            return invokeWith(m, n, a, b, c);
        }

        @Override
        protected void forget() {
            super.forget();
            a = null;
            b = null;
            c = null;
        }
    }
}
