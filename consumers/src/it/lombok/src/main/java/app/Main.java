package app;

import dagger.BindsInstance;
import dagger.Component;
import dev.bobbin.Async;
import dev.bobbin.dagger.BobbinModule;
import java.util.stream.Stream;
import javax.inject.Inject;
import javax.inject.Singleton;
import lombok.Getter;
import lombok.NonNull;
import lombok.RequiredArgsConstructor;
import lombok.Value;

public final class Main {
    @Value
    static class Greeting {
        String text;
    }

    @Async
    @Getter
    @RequiredArgsConstructor(onConstructor_ = @Inject)
    static class Service {
        private final String salutation;

        public Greeting greet(@NonNull String name) {
            return new Greeting(
                    salutation + " " + name + " on " + Thread.currentThread().getName());
        }
    }

    @Singleton
    @Component(modules = BobbinModule.class)
    interface App {
        Main_ServiceAsync service();

        @Component.Factory
        interface Factory {
            App create(@BindsInstance String salutation);
        }
    }

    public static void main(String[] args) {
        String text = DaggerMain_App.factory()
                .create("hello")
                .service()
                .greet("you")
                .join()
                .getText();
        if (!text.startsWith("hello you on bobbin-io-")) {
            throw new AssertionError(text);
        }
        if (Stream.of(Main_ServiceAsync.class.getMethods())
                .anyMatch(method -> method.getName().equals("getSalutation"))) {
            throw new AssertionError("Lombok's getter is on the facade");
        }
    }
}
