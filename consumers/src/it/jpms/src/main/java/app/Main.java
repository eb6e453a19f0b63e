package app;

import dagger.Component;
import dev.bobbin.Async;
import dev.bobbin.Pool;
import dev.bobbin.dagger.BobbinModule;
import javax.inject.Inject;
import javax.inject.Singleton;

@Pool(name = "db")
public final class Main {
    public static class Service {
        @Inject
        Service() {}

        @Async(pool = "db")
        public String where() {
            return getClass().getModule().getName() + " "
                    + Thread.currentThread().getName();
        }
    }

    @Singleton
    @Component(modules = {BobbinModule.class, MainModule.class})
    interface App {
        Main_ServiceAsync service();
    }

    public static void main(String[] args) {
        String where = DaggerMain_App.create().service().where().join();
        if (!where.startsWith("app bobbin-db-")) {
            throw new AssertionError(where);
        }
    }
}
