/** Bobbin's executor: pools, queues, the timer and failure routing. */
@SuppressWarnings("module") // The test kit and bobbin-durable are compiled after this module.
module dev.bobbin.runtime {
    requires transitive dev.bobbin.annotations;
    requires static java.management;
    requires static jdk.jfr;
    requires static org.jspecify;

    exports dev.bobbin.pool;
    exports dev.bobbin.runtime;
    exports dev.bobbin.runtime.dispatch;
    exports dev.bobbin.snapshot;
    exports dev.bobbin.runtime.driver to
            dev.bobbin.testing;
    exports dev.bobbin.runtime.durable to
            dev.bobbin.durable,
            dev.bobbin.testing;

    uses dev.bobbin.runtime.ConsoleProvider;
}
