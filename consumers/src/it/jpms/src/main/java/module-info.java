module app {
    requires dev.bobbin.dagger;
    requires static java.compiler; // For the @Generated that Dagger puts on its own output.
}
