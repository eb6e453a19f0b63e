/** Metrics and context propagation through Micrometer. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Micrometer has only names for its modules.
module dev.bobbin.micrometer {
    requires transitive context.propagation;
    requires transitive dev.bobbin.runtime;
    requires transitive micrometer.core;
    requires static ch.qos.logback.classic;
    requires static org.jspecify;
    requires static org.slf4j;

    exports dev.bobbin.micrometer;
}
