package app;

final class Pools {
    static final String WORK = "io";

    private Pools() {}
}
