package dev.bobbin.scoreboard.startup;

import dagger.Component;
import dev.bobbin.dagger.BobbinModule;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.scoreboard.competitor.BobbinServiceAsync;
import javax.inject.Singleton;

/** One call through a facade that Dagger injects. */
public final class BobbinProgram {
    private BobbinProgram() {}

    public static void main(String[] args) {
        App app = DaggerBobbinProgram_App.create();
        System.out.print(app.service().square(7).join());
        app.bobbin().close();
    }

    @Singleton
    @Component(modules = BobbinModule.class)
    interface App {
        BobbinServiceAsync service();

        Bobbin bobbin();
    }
}
