package app;

import dagger.Component;
import dev.bobbin.Async;
import javax.inject.Inject;
import javax.inject.Singleton;

public final class Main {
    static class Orders {
        @Inject
        Orders() {}

        @Async(pool = "db")
        String thread() {
            return Thread.currentThread().getName();
        }
    }

    @Singleton
    @Component(modules = BobbinSetup.class)
    interface App {
        Main_OrdersAsync orders();
    }

    public static void main(String[] args) {
        String thread = DaggerMain_App.create().orders().thread().join();
        if (!thread.startsWith("bobbin-db-")) {
            throw new AssertionError(thread);
        }
    }
}
