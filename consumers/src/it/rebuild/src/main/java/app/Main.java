package app;

import dev.bobbin.runtime.Bobbin;

public final class Main {
    public static void main(String[] args) {
        if (HeirAsync.create(new Heir(), Bobbin.create()).first().join() != 1) {
            throw new AssertionError();
        }
    }
}
