package dev.bobbin.stress.property;

/**
 * A failure that a test causes on purpose: an exception, an {@link OutOfMemoryError} or a {@link StackOverflowError}.
 * It has no stack trace, since there are millions.
 */
interface Planned {
    /** Returns the task that is to fail with it, or null if it should change nothing for any task. */
    Probe probe();

    /** Returns the kind of failure that {@code number} picks. */
    static Throwable of(Probe probe, int number) {
        return switch (Math.floorMod(number, 3)) {
            case 0 -> new PlannedException(probe);
            case 1 -> new FullHeap(probe);
            default -> new FullStack(probe);
        };
    }

    static void raise(Probe probe, int number) {
        Throwable failure = of(probe, number);
        if (failure instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) failure;
    }

    final class PlannedException extends RuntimeException implements Planned {
        private static final long serialVersionUID = 1;

        private final transient Probe probe;

        PlannedException(Probe probe) {
            super("planned", null, false, false);
            this.probe = probe;
        }

        @Override
        public Probe probe() {
            return probe;
        }
    }

    final class FullHeap extends OutOfMemoryError implements Planned {
        private static final long serialVersionUID = 1;

        private final transient Probe probe;

        FullHeap(Probe probe) {
            this.probe = probe;
        }

        @Override
        public Probe probe() {
            return probe;
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    final class FullStack extends StackOverflowError implements Planned {
        private static final long serialVersionUID = 1;

        private final transient Probe probe;

        FullStack(Probe probe) {
            this.probe = probe;
        }

        @Override
        public Probe probe() {
            return probe;
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }
}
