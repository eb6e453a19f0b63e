package app;

import dagger.Component;
import dev.bobbin.dagger.BobbinModule;
import javax.inject.Singleton;

public final class Main {
    @Singleton
    @Component(modules = BobbinModule.class)
    interface App {
        ServiceAsync service();
    }

    public static void main(String[] args) {
        String thread = DaggerMain_App.create().service().thread().join();
        if (!thread.startsWith("bobbin-" + Service.POOL + "-")) {
            throw new AssertionError(thread);
        }
    }
}
