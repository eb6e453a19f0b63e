package dev.bobbin.rules;

import dev.bobbin.QueueOrder;
import java.time.Duration;

/**
 * What the members of a method's annotations may be, at compile time and in settings alike.
 *
 * <p>Each method is one rule. If it is broken, it throws an {@link IllegalArgumentException} whose message is a sentence
 * that names the member and the fix. The caller puts the method's name, or the setting's, before it.
 */
public final class MethodRules {
    /** A breaker remembers each attempt of its window, for each key. */
    private static final int MAX_WINDOW = 100_000;

    private MethodRules() {}

    /**
     * More than zero: {@code timeout}, {@code attemptTimeout}, {@code openFor}, {@code fixedRate} and {@code
     * fixedDelay}. Returns nanoseconds.
     */
    public static long positive(String member, Duration time) {
        if (time.isNegative() || time.isZero()) {
            throw broken(member, Durations.format(time), "more than zero");
        }
        return Durations.nanos(time);
    }

    /** Zero or more: {@code delay}, {@code maxDelay} and {@code initialDelay}. Returns nanoseconds. */
    public static long notNegative(String member, Duration time) {
        if (time.isNegative()) {
            throw broken(member, Durations.format(time), "zero or more");
        }
        return Durations.nanos(time);
    }

    /** A priority other than 0 needs a pool that orders by it. */
    public static void priority(int priority, String pool, QueueOrder order) {
        if (priority != 0 && order != QueueOrder.PRIORITY) {
            throw new IllegalArgumentException("priority is " + priority + ", but pool " + Spelling.quote(pool)
                    + " has queueOrder " + order
                    + " and would ignore it. Give the pool queueOrder PRIORITY, or remove the priority.");
        }
    }

    /** One or more. */
    public static int attempts(int attempts) {
        return atLeast(1, "attempts", attempts, " (the first attempt counts, so 1 never retries)");
    }

    /** A retry's two delays fit, if both are given. Either one alone moves the other to fit. */
    public static void delays(Duration delay, Duration maxDelay) {
        if (delay.compareTo(maxDelay) > 0) {
            throw broken(
                    "delay", Durations.format(delay), "no more than maxDelay, which is " + Durations.format(maxDelay));
        }
    }

    /** A finite number, one or more. */
    public static double multiplier(double multiplier) {
        if (!Double.isFinite(multiplier) || multiplier < 1) {
            throw broken("multiplier", multiplier, "a finite number, 1 or more (1 keeps the delay the same)");
        }
        return multiplier;
    }

    /** From 0 to 1. */
    public static double jitter(double jitter) {
        if (!(jitter >= 0 && jitter <= 1)) {
            throw broken("jitter", jitter, "a fraction from 0 to 1 (0.2 varies each delay by up to 20% either way)");
        }
        return jitter;
    }

    /** One or more. */
    public static int concurrent(int calls) {
        return atLeast(1, "concurrent", calls, ", or no call would ever start");
    }

    /** Zero or more. */
    public static int queued(int calls) {
        return atLeast(0, "queued", calls, " (0 rejects every call that would have to wait)");
    }

    /** One or more. */
    public static int burst(int calls) {
        return atLeast(1, "burst", calls, " (1 spaces all starts evenly)");
    }

    /** Above 0, and at most 1. */
    public static double failureRate(double rate) {
        if (!(rate > 0 && rate <= 1)) {
            throw broken("failureRate", rate, "a fraction above 0 and at most 1 (0.5 is half of the attempts)");
        }
        return rate;
    }

    /** From 1 to 100,000. */
    public static int window(int attempts) {
        if (attempts < 1 || attempts > MAX_WINDOW) {
            throw broken("window", attempts, "from 1 to " + MAX_WINDOW + " attempts");
        }
        return attempts;
    }

    /** One or more. */
    public static int maxSize(int elements) {
        return atLeast(1, "maxSize", elements, "");
    }

    /** The name of a limit or a breaker is empty, for none, or one line of text. Returns it without space around it. */
    public static String name(String name) {
        String stripped = name.strip();
        for (int i = 0; i < stripped.length(); i++) {
            if (Character.isISOControl(stripped.charAt(i))) {
                throw broken("name", Spelling.quote(name), "free of control characters, which would garble logs");
            }
        }
        return stripped;
    }

    private static int atLeast(int least, String member, int value, String note) {
        if (value < least) {
            throw broken(member, value, least + " or more" + note);
        }
        return value;
    }

    private static IllegalArgumentException broken(String member, Object value, String allowed) {
        return new IllegalArgumentException(member + " is " + value + ", but must be " + allowed + ".");
    }
}
