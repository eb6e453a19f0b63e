package dev.bobbin.runtime.admission;

/** The caller's stack, added to a task's failure as a suppressed exception. */
final class CallerTrace extends Exception {
    private static final long serialVersionUID = 1;

    CallerTrace() {
        super("called from thread \"" + Thread.currentThread().getName() + "\"");
    }

    /** An exception that is thrown again and again keeps its first trace, instead of collecting them without end. */
    void addTo(Throwable failure) {
        for (Throwable earlier : failure.getSuppressed()) {
            if (earlier instanceof CallerTrace) {
                return;
            }
        }
        failure.addSuppressed(this);
    }
}
