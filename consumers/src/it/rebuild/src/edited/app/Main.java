package app;

import dev.bobbin.runtime.Bobbin;

public final class Main {
    public static void main(String[] args) {
        String thread = HeirAsync.create(new Heir(), Bobbin.create()).second().join();
        if (!thread.startsWith("bobbin-cpu-")) {
            throw new AssertionError(thread);
        }
        if (Main.class.getResource("RetiredAsync.class") != null) {
            throw new AssertionError("The stale facade is still there");
        }
    }
}
