package dev.bobbin.runtime.failure;

import dev.bobbin.pool.Failure;
import dev.bobbin.pool.FailureHandler;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One Bobbin's log. Failures are rate-limited per source, so that a flood from one method neither fills the disk nor
 * hides another method's first failure; those left out are counted, and the count is logged.
 */
public final class Log implements Consumer<String> {
    private static final int ENTRIES_PER_WINDOW = 5;
    private static final long WINDOW_NANOS = 10_000_000_000L;
    private static final int MAX_SOURCES = 1_000;
    private static final int FIRST_ENTRY_BYTES = 256 * 1_024;
    private static final String OTHER_SOURCES = "other tasks";

    private final Map<String, Window> windows = new ConcurrentHashMap<>();
    private volatile boolean exiting;
    private volatile boolean hasWritten;
    private volatile @Nullable FailureHandler witness;

    /** For a test's driver, which has to know of every failure that nobody handled. The handler must not throw. */
    public void copyFailuresTo(FailureHandler handler) {
        witness = handler;
    }

    /** From now on writes to {@code System.err}, because logging frameworks shut down in exit hooks of their own. */
    public void jvmIsExiting() {
        exiting = true;
    }

    /** Logs that {@code task} failed, unless it has done so too often lately. */
    public void failure(String pool, String task, Throwable cause) {
        FailureHandler copy = witness;
        if (copy != null) {
            copy.handle(new Failure(pool, task, cause));
        }
        String source = windows.size() < MAX_SOURCES || windows.containsKey(task) ? task : OTHER_SOURCES;
        Window window = windows.get(source);
        long now = System.nanoTime();
        if (window == null || now - window.start >= WINDOW_NANOS) {
            Window old = window;
            window = windows.compute(
                    source, (key, present) -> present == old || present == null ? new Window(now) : present);
            logLeftOut(source, old);
        }
        if (window.admit()) {
            write(Level.ERROR, task + " failed on pool \"" + pool + "\".", cause);
        }
    }

    /** Logs the counts of the failures left out: all of them, or only those whose window has passed. */
    public void flush(boolean all) {
        if (windows.isEmpty()) {
            return;
        }
        long now = System.nanoTime();
        for (Map.Entry<String, Window> entry : List.copyOf(windows.entrySet())) {
            String source = entry.getKey();
            Window window = entry.getValue();
            if (all || (now - window.start >= WINDOW_NANOS && windows.remove(source, window))) {
                logLeftOut(source, window);
            }
        }
    }

    /** Logs a warning. */
    @Override
    public void accept(String warning) {
        write(Level.WARNING, warning, null);
    }

    /** Writes one entry. Throws nothing but a {@link VirtualMachineError}, after which it is worth trying again. */
    public void write(Level level, String message, @Nullable Throwable cause) {
        if (!hasWritten) {
            // Logging initializes classes of the JDK. One that met a full heap would stay broken for the whole
            // application.
            hasWritten = new byte[FIRST_ENTRY_BYTES].length > 0;
        }
        try {
            if (!exiting) {
                System.getLogger("dev.bobbin").log(level, message, cause);
                return;
            }
        } catch (Throwable brokenLogger) {
            writeToStandardError(Level.ERROR, "The logger failed.", brokenLogger);
        }
        writeToStandardError(level, message, cause);
    }

    private static void writeToStandardError(Level level, String message, @Nullable Throwable cause) {
        try {
            System.err.println("Bobbin " + level + ": " + message);
            if (cause != null) {
                printStack(cause);
            }
        } catch (RuntimeException | LinkageError brokenStream) {
            // There is nowhere else to say it, and the thread that logs has other work to do.
        }
    }

    private static void printStack(Throwable cause) {
        try {
            cause.printStackTrace();
        } catch (Throwable brokenException) {
            System.err.println(cause.getClass().getName() + " (which cannot be printed)");
        }
    }

    private void logLeftOut(String source, @Nullable Window window) {
        long count = window == null ? 0 : window.leftOut.getAndSet(0);
        if (count > 0) {
            write(Level.ERROR, count + " more failures of " + source + " were not logged one by one.", null);
        }
    }

    private static final class Window {
        final long start;
        final AtomicLong logged = new AtomicLong();
        final AtomicLong leftOut = new AtomicLong();

        Window(long start) {
            this.start = start;
        }

        boolean admit() {
            if (logged.get() < ENTRIES_PER_WINDOW && logged.incrementAndGet() <= ENTRIES_PER_WINDOW) {
                return true;
            }
            leftOut.incrementAndGet();
            return false;
        }
    }
}
