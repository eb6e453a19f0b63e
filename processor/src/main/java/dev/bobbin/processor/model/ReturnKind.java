package dev.bobbin.processor.model;

/** What a user's method is declared to return. */
public enum ReturnKind {
    NOTHING,
    VALUE,
    STAGE,

    /** A {@code Future} that is not a {@code CompletionStage}. */
    FUTURE
}
