package dev.bobbin.consumers.shop;

import static com.google.common.truth.Truth.assertThat;

import dagger.Binds;
import dagger.BindsInstance;
import dagger.Component;
import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.bobbin.consumers.shop.Invoices.Pdf;
import dev.bobbin.dagger.BobbinModule;
import dev.bobbin.dagger.BuiltInPoolsModule;
import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.FailureHandler;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import java.util.concurrent.CompletableFuture;
import javax.inject.Named;
import javax.inject.Singleton;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The ways of wiring Bobbin, with Dagger and without. */
class ShopTest {
    @Singleton
    @Component(modules = {BobbinModule.class, AppPoolsModule.class, MailModule.class})
    interface App {
        InvoicesAsync invoices();

        ReportsSchedule schedule();

        Bobbin bobbin();

        Reports reports();

        Mailer mailer();

        SmtpMailer smtp();

        Upload.Factory uploads();

        UploadAsync.Factory uploadFacades();
    }

    @Module
    interface MailModule {
        @Binds
        Mailer mailer(SmtpMailerProxy proxy);

        @Provides
        static FailureHandler failures(SmtpMailerAsync mailer) {
            return failure -> mailer.send("ops", failure.task() + " failed");
        }
    }

    @Module
    interface DatabaseModule {
        @Provides
        @IntoSet
        static Bobbin.Customizer pools() {
            return builder -> builder.pool(PoolSpec.fixed("db", 4));
        }

        @Provides
        @PoolName("db")
        static ThreadPool db(Bobbin bobbin) {
            return bobbin.pool("db");
        }

        @Provides
        @Named("eu")
        static Invoices european() {
            return new Invoices();
        }

        @Provides
        @Named("eu")
        static InvoicesAsync europeanAsync(@Named("eu") Invoices invoices, Bobbin bobbin) {
            return InvoicesAsync.create(invoices, bobbin);
        }
    }

    @Singleton
    @Component(modules = {BobbinModule.class, DatabaseModule.class})
    interface InCode {
        @Named("eu")
        InvoicesAsync european();

        @PoolName("db")
        ThreadPool db();

        Bobbin bobbin();
    }

    @Component(modules = BuiltInPoolsModule.class)
    interface Borrowing {
        @PoolName("cpu")
        ThreadPool cpu();

        @PoolName("io")
        ThreadPool io();

        @Component.Factory
        interface Factory {
            Borrowing create(@BindsInstance Bobbin bobbin);
        }
    }

    private final App app = DaggerShopTest_App.create();

    @AfterEach
    void close() {
        app.bobbin().close();
    }

    @Test
    void anInjectedFacadeRunsOnTheComponentsOneBobbin() {
        CompletableFuture<Pdf> pdf = app.invoices().render(42);

        assertThat(pdf.join().thread()).startsWith("bobbin-io-");
        assertThat(app.bobbin().pool("io").stats().submitted()).isEqualTo(1);
        assertThat(app.bobbin().pool("io").spec().maxThreads()).isEqualTo(200);
    }

    @Test
    void aBoundProxyMakesTheInterfaceAsynchronous() throws InterruptedException {
        app.mailer().send("sales", "hello");

        assertThat(app.smtp().sent.take()).startsWith("sales: hello from bobbin-io-");
    }

    @Test
    void aFailureHandlerMayUseFacades() throws InterruptedException {
        app.invoices().post("a", Long.MIN_VALUE);

        assertThat(app.smtp().sent.take()).startsWith("ops: Invoices.post failed");
    }

    @Test
    void aScheduleIsScopedAndSharesItsServiceWithTheFacade() throws InterruptedException {
        app.schedule().start();

        app.reports().refreshed.acquire();
        assertThat(app.schedule()).isSameInstanceAs(app.schedule());
    }

    @Test
    void poolsMayBeDefinedInCodeAndServicesQualified() {
        InCode component = DaggerShopTest_InCode.create();
        try (Bobbin bobbin = component.bobbin()) {
            assertThat(component.db()).isSameInstanceAs(bobbin.pool("db"));
            assertThat(component.db().spec().maxThreads()).isEqualTo(4);
            assertThat(component.european().render(7).join().id()).isEqualTo(7);
        }
    }

    @Test
    void anUnscopedComponentMayBorrowABobbin() {
        Borrowing component = DaggerShopTest_Borrowing.factory().create(app.bobbin());

        assertThat(component.cpu()).isSameInstanceAs(app.bobbin().pool("cpu"));
        assertThat(component.io()).isSameInstanceAs(app.bobbin().pool("io"));
    }

    @Test
    void anAssistedServiceHasAnAssistedFacade() {
        UploadAsync upload = app.uploadFacades().create(app.uploads().create("a.pdf"));

        assertThat(upload.send().join()).startsWith("a.pdf from bobbin-cpu-");
    }

    @Test
    void aRenamedFacadeWorksAsAnyOther() {
        assertThat(ArchiveCalls.create(new Archive(), app.bobbin()).size().join())
                .isEqualTo(3);
    }

    @Test
    void daggerIsOptional() {
        Bobbin.Builder builder = Bobbin.builder().customize(new AppPoolsCustomizer());
        try (Bobbin bobbin = builder.build()) {
            InvoicesAsync invoices = InvoicesAsync.create(new Invoices(), bobbin);
            CompletableFuture<Pdf> pdf = invoices.render(42);

            assertThat(pdf.join().id()).isEqualTo(42);
        }
    }
}
