/** Dagger bindings for Bobbin and its pools. Requiring this module is all that generated code needs. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"
}) // Dagger and javax.inject have no descriptors.
module dev.bobbin.dagger {
    requires transitive dagger;
    requires transitive dev.bobbin.runtime;
    requires transitive jakarta.inject;
    requires transitive javax.inject;
    requires static java.compiler; // For the @Generated on Dagger's factories.
    requires static org.jspecify;

    exports dev.bobbin.dagger;
}
