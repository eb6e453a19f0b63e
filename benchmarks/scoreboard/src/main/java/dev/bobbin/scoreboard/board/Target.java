package dev.bobbin.scoreboard.board;

import java.math.BigDecimal;

/**
 * What a row must reach.
 *
 * @param ratio the least that the best peer's figure over Bobbin's may be
 */
public record Target(Kind kind, double ratio) {
    /** The row only informs. */
    public static final Target NONE = new Target(Kind.NONE, 0);

    /** Bobbin's figure must be less than every peer's; a tie misses. */
    public static final Target AHEAD = new Target(Kind.AHEAD, 1);

    /** Bobbin's figure must be zero, and there is no peer. */
    public static final Target ZERO = new Target(Kind.ZERO, 0);

    /** How the ratio is held against the target. */
    public enum Kind {
        NONE,
        AT_LEAST,
        AHEAD,
        ZERO
    }

    public static Target atLeast(double ratio) {
        return new Target(Kind.AT_LEAST, ratio);
    }

    public boolean isMet(double bobbin, double bestPeer) {
        return switch (kind) {
            case NONE -> true;
            case AT_LEAST -> bestPeer / bobbin >= ratio;
            case AHEAD -> bobbin < bestPeer;
            case ZERO -> bobbin == 0;
        };
    }

    public String text() {
        return switch (kind) {
            case NONE -> "";
            case AT_LEAST -> BigDecimal.valueOf(ratio).stripTrailingZeros().toPlainString() + "×";
            case AHEAD -> "above 1×";
            case ZERO -> "0";
        };
    }
}
