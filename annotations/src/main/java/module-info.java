/** The annotations that make methods asynchronous, and the values that they take. */
@SuppressWarnings("module") // The modules that the rules are exported to are compiled after this one.
module dev.bobbin.annotations {
    requires static org.jspecify;

    exports dev.bobbin;
    exports dev.bobbin.rules to
            dev.bobbin.durable,
            dev.bobbin.runtime,
            dev.bobbin.processor;
}
