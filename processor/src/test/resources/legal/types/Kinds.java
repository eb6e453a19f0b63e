package types;

import dev.bobbin.Async;
import java.util.concurrent.CompletableFuture;

public class Kinds {
    @interface Generated {}

    @Async
    public record Point(int x, int y) {
        public double length() { return x + y; }
        @Override public String toString() { return ""; }
        @Override public int x() { return x; }
    }

    public enum Mode {
        ON;

        @Async
        String label() { return ""; }
    }

    @Async
    protected abstract static class Mixed {
        public abstract int covered();
        @Async(pool = "cpu") public int own() { return 0; }
        @Generated public int getByLombok() { return 0; }
        int packagePrivate() { return 0; }
        public static int utility() { return 0; }
        @Async protected int marked() { return 0; }
    }

    static void use(Kinds_PointAsync point, Kinds_ModeAsync mode, Kinds_MixedAsync mixed) {
        CompletableFuture<Double> length = point.length();
        CompletableFuture<String> label = mode.label();
        CompletableFuture<Integer> marked = mixed.marked();
    }
}
