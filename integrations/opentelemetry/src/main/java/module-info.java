/** Carries OpenTelemetry's context from a caller to its task. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // OpenTelemetry only names its modules.
module dev.bobbin.opentelemetry {
    requires transitive dev.bobbin.runtime;
    requires transitive io.opentelemetry.context;
    requires static org.jspecify;

    exports dev.bobbin.opentelemetry;
}
