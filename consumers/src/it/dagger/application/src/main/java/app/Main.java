package app;

import dagger.Component;
import dev.bobbin.Pool;
import dev.bobbin.dagger.BobbinModule;
import dev.bobbin.runtime.Bobbin;
import javax.inject.Inject;
import javax.inject.Singleton;
import library.ClockAsync;
import library.Repository;
import library.RepositoryModule;

@Pool(name = "db", override = true, maxThreads = 3)
public final class Main {
    static class Numbers extends Repository<Integer> {
        @Inject
        Numbers() {}
    }

    @Singleton
    @Component(modules = {BobbinModule.class, MainModule.class, RepositoryModule.class})
    interface App {
        ClockAsync clock();

        Main_NumbersAsync numbers();

        Bobbin bobbin();
    }

    public static void main(String[] args) {
        App app = DaggerMain_App.create();
        String seen =
                app.clock().now().join() + " " + app.numbers().save("a", 7).join() + " "
                        + app.bobbin().pool("db").spec().maxThreads();
        // No close(): the JVM must exit by itself.
        if (!seen.matches("42 \\[7, bobbin-db-\\d+] 3")) {
            throw new AssertionError(seen);
        }
    }
}
