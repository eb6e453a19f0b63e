/** A Bobbin for unit tests, with no threads and a virtual clock. */
module dev.bobbin.testing {
    requires transitive dev.bobbin.runtime;
    requires static org.jspecify;
    requires static org.junit.jupiter.api;

    exports dev.bobbin.testing;

    uses dev.bobbin.runtime.durable.DurableStore;
}
