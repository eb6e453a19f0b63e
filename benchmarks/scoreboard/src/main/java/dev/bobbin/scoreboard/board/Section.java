package dev.bobbin.scoreboard.board;

/** The tables of the pages. */
public enum Section {
    CALLS("Bare calls and tasks", true),
    APPLICATIONS("Calls as applications write them", true),
    SERVICES("Small services", true),
    RESILIENCE("Retry, limits, breakers and batching", true),
    GUARDS("Guards", false),
    FEATURES("Features", false);

    private final String heading;
    private final boolean headline;

    Section(String heading, boolean headline) {
        this.heading = heading;
        this.headline = headline;
    }

    public String heading() {
        return heading;
    }

    /** Whether its rows are in the headline table and the chart. */
    public boolean isHeadline() {
        return headline;
    }
}
