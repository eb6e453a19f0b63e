package dev.bobbin.runtime.dispatch;

import dev.bobbin.runtime.resilience.Recoverable;
import dev.bobbin.runtime.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * One call of an async method: its task, its future and its arguments in one object.
 *
 * <p>The arguments are in the slots of a {@link Dispatcher}. A slot that holds zero or null needs no field, so the
 * factories pick the smallest subclass that holds the rest. With compressed references that is 48 bytes for an int or a
 * reference, 56 for a long and a reference or for three of ints and references, and 72 for all slots.
 *
 * <p>No field is final, since that would put a memory barrier into every call. The queue publishes the object.
 */
abstract class Call extends Task<@Nullable Object> implements Recoverable {
    private Call() {}

    static Call of(long m, @Nullable Object a) {
        if (a == null && m == (int) m) {
            return new OneInt((int) m);
        }
        return m == 0 ? new OneReference(a) : new LongAndReference(m, a);
    }

    static Call of(long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
        if (c == null && b == null && n == 0) {
            return of(m, a);
        }
        if (c == null && m == (int) m && n == (int) n && (b == null || n == 0)) {
            return b == null ? new IntsAndReference((int) m, (int) n, a) : new IntAndReferences((int) m, a, b);
        }
        return new AllSlots(m, n, a, b, c);
    }

    final BoundMethod bound() {
        return (BoundMethod) method();
    }

    @Override
    protected void clearArguments() {
        if (method() instanceof BoundMethod bound) {
            bind(bound.unbound(), isDetached());
        }
    }

    private static final class OneInt extends Call {
        private int m;

        OneInt(int m) {
            this.m = m;
        }

        @Override
        public @Nullable Object invoke() throws Throwable {
            return bound().invoke(m, 0, null, null, null);
        }

        @Override
        public @Nullable Object recover(Throwable cause) throws Throwable {
            return bound().recover(m, 0, null, null, null, cause);
        }
    }

    private static final class OneReference extends Call {
        private @Nullable Object a;

        OneReference(@Nullable Object a) {
            this.a = a;
        }

        @Override
        public @Nullable Object invoke() throws Throwable {
            return bound().invoke(0, 0, a, null, null);
        }

        @Override
        public @Nullable Object recover(Throwable cause) throws Throwable {
            return bound().recover(0, 0, a, null, null, cause);
        }

        @Override
        protected void clearArguments() {
            super.clearArguments();
            a = null;
        }
    }

    private static final class LongAndReference extends Call {
        private long m;
        private @Nullable Object a;

        LongAndReference(long m, @Nullable Object a) {
            this.m = m;
            this.a = a;
        }

        @Override
        public @Nullable Object invoke() throws Throwable {
            return bound().invoke(m, 0, a, null, null);
        }

        @Override
        public @Nullable Object recover(Throwable cause) throws Throwable {
            return bound().recover(m, 0, a, null, null, cause);
        }

        @Override
        protected void clearArguments() {
            super.clearArguments();
            a = null;
        }
    }

    private static final class IntsAndReference extends Call {
        private int m;
        private int n;
        private @Nullable Object a;

        IntsAndReference(int m, int n, @Nullable Object a) {
            this.m = m;
            this.n = n;
            this.a = a;
        }

        @Override
        public @Nullable Object invoke() throws Throwable {
            return bound().invoke(m, n, a, null, null);
        }

        @Override
        public @Nullable Object recover(Throwable cause) throws Throwable {
            return bound().recover(m, n, a, null, null, cause);
        }

        @Override
        protected void clearArguments() {
            super.clearArguments();
            a = null;
        }
    }

    private static final class IntAndReferences extends Call {
        private int m;
        private @Nullable Object a;
        private @Nullable Object b;

        IntAndReferences(int m, @Nullable Object a, @Nullable Object b) {
            this.m = m;
            this.a = a;
            this.b = b;
        }

        @Override
        public @Nullable Object invoke() throws Throwable {
            return bound().invoke(m, 0, a, b, null);
        }

        @Override
        public @Nullable Object recover(Throwable cause) throws Throwable {
            return bound().recover(m, 0, a, b, null, cause);
        }

        @Override
        protected void clearArguments() {
            super.clearArguments();
            a = null;
            b = null;
        }
    }

    private static final class AllSlots extends Call {
        private long m;
        private long n;
        private @Nullable Object a;
        private @Nullable Object b;
        private @Nullable Object c;

        AllSlots(long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            this.m = m;
            this.n = n;
            this.a = a;
            this.b = b;
            this.c = c;
        }

        @Override
        public @Nullable Object invoke() throws Throwable {
            return bound().invoke(m, n, a, b, c);
        }

        @Override
        public @Nullable Object recover(Throwable cause) throws Throwable {
            return bound().recover(m, n, a, b, c, cause);
        }

        @Override
        protected void clearArguments() {
            super.clearArguments();
            a = null;
            b = null;
            c = null;
        }
    }
}
