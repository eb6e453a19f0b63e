package dev.bobbin.durable;

import static com.google.common.truth.Truth.assertThat;

import dagger.BindsInstance;
import dagger.Component;
import dev.bobbin.Async;
import dev.bobbin.Durable;
import dev.bobbin.runtime.Bobbin;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.inject.Inject;
import javax.inject.Singleton;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.SQLiteDataSource;

@SuppressWarnings("try") // Some resources are only there to be closed.
class DurableModuleTest {
    @TempDir
    Path folder;

    @Singleton
    static class Mailer {
        final BlockingQueue<String> sent = new LinkedBlockingQueue<>();

        @Inject
        Mailer() {}

        @Async
        @Durable
        void send(String to) {
            sent.add(to);
        }
    }

    interface App {
        Bobbin bobbin();

        DurableCalls durable();

        Mailer mailer();

        DurableModuleTest_MailerAsync facade();
    }

    @Singleton
    @Component(modules = DurableModule.class)
    interface OnFile extends App {
        @Component.Factory
        interface Factory {
            OnFile create(@BindsInstance @DurableFile Path file);
        }
    }

    @Singleton
    @Component(modules = DurableModule.class)
    interface OnDataSource extends App {
        @Component.Factory
        interface Factory {
            OnDataSource create(@BindsInstance DataSource source);
        }
    }

    @Test
    void oneModuleAndAPathAreEnough() throws InterruptedException {
        assertRuns(DaggerDurableModuleTest_OnFile.factory().create(folder.resolve("calls.db")));
    }

    @Test
    void oneModuleAndADataSourceAreEnough() throws InterruptedException {
        SQLiteDataSource source = new SQLiteDataSource();
        source.setUrl(TestDatabase.sqlite(folder).url);
        assertRuns(DaggerDurableModuleTest_OnDataSource.factory().create(source));
    }

    private static void assertRuns(App app) throws InterruptedException {
        app.durable().start();
        try (Bobbin unused = app.bobbin()) {
            app.facade().send("ada");
            assertThat(app.mailer().sent.take()).isEqualTo("ada");
        }
    }
}
