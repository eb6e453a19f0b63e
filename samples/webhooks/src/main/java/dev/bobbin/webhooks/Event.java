package dev.bobbin.webhooks;

/** Something that a customer wants to hear of. A receiver can tell a repeat by its id. */
record Event(long id, String json) {}
