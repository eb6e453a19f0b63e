package dev.bobbin.scoreboard.board;

import java.math.BigDecimal;

/** What a row must reach. */
public record Target(Kind kind, double value) {
    /** The row only informs. */
    public static final Target NONE = new Target(Kind.NONE, 0);

    /** Bobbin's figure must be zero, and there is no peer. */
    static final Target ZERO = new Target(Kind.ZERO, 0);

    static final Target LEVEL = new Target(Kind.RATIO, 0.95);

    /** What the value means. */
    public enum Kind {
        NONE,
        ZERO,
        /** The least that the best peer's figure over Bobbin's may be. */
        RATIO,
        /** Nanoseconds that Bobbin must stay under. */
        UNDER,
        /** Nanoseconds that Bobbin may take more than the best peer. */
        MARGIN
    }

    public boolean isMet(double bobbin, double bestPeer) {
        return switch (kind) {
            case NONE -> true;
            case ZERO -> bobbin == 0;
            case RATIO -> bestPeer / bobbin >= value;
            case UNDER -> bobbin < value;
            case MARGIN -> bobbin - bestPeer < value;
        };
    }

    public String text() {
        String number = BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        return switch (kind) {
            case NONE -> "";
            case ZERO -> "0";
            case RATIO -> number + "×";
            case UNDER -> "under " + number + " ns";
            case MARGIN -> "under the peer + " + number + " ns";
        };
    }
}
