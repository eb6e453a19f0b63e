/** Durable calls, on PostgreSQL or SQLite. */
@SuppressWarnings("requires-automatic") // Several of these have only names for their modules.
module dev.bobbin.durable {
    requires transitive dev.bobbin.runtime;
    requires transitive java.sql;
    requires transitive tools.jackson.databind;
    requires com.github.kagkarlsson.scheduler;
    requires org.slf4j; // For db-scheduler, which cannot say so itself.
    requires org.xerial.sqlitejdbc;
    requires static dev.bobbin.dagger;
    requires static java.compiler; // For the @Generated on Dagger's factories.
    requires static micrometer.core;
    requires static org.jspecify;
    requires static org.postgresql.jdbc;

    exports dev.bobbin.durable;

    provides dev.bobbin.runtime.durable.DurableStore with
            dev.bobbin.durable.InMemoryCalls;
}
