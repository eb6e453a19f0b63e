package dev.bobbin.scoreboard.board;

/** The tables of the page. */
public enum Section {
    BOARD("Scoreboard"),
    GUARDS("Guards"),
    FEATURES("Features");

    private final String heading;

    Section(String heading) {
        this.heading = heading;
    }

    public String heading() {
        return heading;
    }
}
