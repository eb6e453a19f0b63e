package dev.bobbin.scoreboard.board;

/** The tables of the pages. */
public enum Section {
    CALLS("Bare calls and tasks", true, 1),
    APPLICATIONS("Calls as applications write them", true, 3),
    SERVICES("Small services", true, 4),
    RESILIENCE("Retry, limits, breakers and batching", true, 3),
    GUARDS("Guards", false, 1),
    FEATURES("Features", false, 1);

    private final String heading;
    private final boolean headline;
    private final int warmUp;

    Section(String heading, boolean headline, int warmUp) {
        this.heading = heading;
        this.headline = headline;
        this.warmUp = warmUp;
    }

    public String heading() {
        return heading;
    }

    /** How many times the usual warm-up its rows get: the more code, the longer the JIT competes for the cores. */
    int warmUp() {
        return warmUp;
    }

    /** Whether its rows are in the headline table and the chart. */
    public boolean isHeadline() {
        return headline;
    }
}
