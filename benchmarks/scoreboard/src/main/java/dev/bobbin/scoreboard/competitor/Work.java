package dev.bobbin.scoreboard.competitor;

/**
 * The bodies of the calls. There are three, with different arguments, so that no executor gets to inline the only task
 * there is. Results stay within the cache of boxed integers, so whatever is allocated is the competitor's.
 */
public final class Work {
    private static final String[] WORDS = {"warp", "weft", "spindle", "shuttle", "loom", "thread", "yarn", "bobbin"};

    private Work() {}

    /** What call number {@code n} must return. Every {@link Caller} picks its method by the same rule. */
    public static int answer(int n) {
        return switch (n & 3) {
            case 0 -> blend(n, n + 1);
            case 1 -> length(word(n));
            default -> square(n);
        };
    }

    static int square(int n) {
        return (n * n) & 127;
    }

    static int blend(int a, int b) {
        return (a * 31 + b) & 127;
    }

    static int length(String text) {
        return text.length();
    }

    public static String word(int n) {
        return WORDS[(n >> 2) & 7];
    }
}
