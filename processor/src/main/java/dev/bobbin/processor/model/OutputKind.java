package dev.bobbin.processor.model;

/** The kinds of class that can be generated for a source type. Each waits for missing types on its own. */
public enum OutputKind {
    FACADE("facade", "Async"),
    PROXY("proxy", "Proxy"),
    SCHEDULE("schedule", "Schedule"),
    POOLS("customizer", "Customizer");

    /** The member of {@code @GeneratedNames} that renames the class. */
    final String member;

    /** What follows the source's name otherwise. */
    final String suffix;

    OutputKind(String member, String suffix) {
        this.member = member;
        this.suffix = suffix;
    }
}
