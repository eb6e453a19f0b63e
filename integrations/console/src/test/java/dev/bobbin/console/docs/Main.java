package dev.bobbin.console.docs;

import dev.bobbin.console.BobbinConsole;
import dev.bobbin.runtime.Bobbin;

/** The manual's example. It closes nothing, so it ends only if the console keeps no JVM alive. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
        Bobbin bobbin = Bobbin.create();
        BobbinConsole console = BobbinConsole.builder(bobbin).allowChanges(true).start();
        System.out.println(console.uri()); // The address to open, token included.
        System.in.readAllBytes();
    }
}
