package dev.bobbin.consumers;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dagger.Component;
import dagger.Module;
import dagger.Provides;
import dev.bobbin.Async;
import dev.bobbin.Scheduled;
import dev.bobbin.dagger.BobbinModule;
import dev.bobbin.runtime.Bobbin;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import javax.inject.Singleton;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Generated classes stay right when an injector makes them too often, or with the wrong pools. */
class InjectionTest {
    static class Sweeper {
        final Semaphore runs = new Semaphore(0);

        @Scheduled(fixedRate = "1d")
        void sweep() {
            runs.release();
        }

        @Async(pool = "cpu")
        String thread() {
            return Thread.currentThread().getName();
        }
    }

    static class Store {
        @Async(pool = "db")
        void save() {}
    }

    @Module
    interface SweeperModule {
        @Provides
        @Singleton
        static Sweeper sweeper() {
            return new Sweeper();
        }
    }

    @Singleton
    @Component(modules = {BobbinModule.class, SweeperModule.class})
    interface App {
        InjectionTest_SweeperSchedule schedule();

        Sweeper sweeper();

        Bobbin bobbin();
    }

    private final App app = DaggerInjectionTest_App.create();
    private final Bobbin bobbin = app.bobbin();

    @AfterEach
    void close() {
        bobbin.close();
    }

    @Test
    void aServiceScopedByItsProviderRunsItsJobOnceHoweverManySchedulesStart() throws InterruptedException {
        app.schedule().start();
        app.schedule().start();

        assertThat(jobsAfterRuns(1)).isEqualTo(1);
    }

    @Test
    void anyScheduleOfTheServiceStopsItsJob() throws InterruptedException {
        app.schedule().start();
        assertThat(jobsAfterRuns(1)).isEqualTo(1);

        app.schedule().close();

        assertThat(jobsAfterRuns(0)).isEqualTo(0);
    }

    @Test
    void aNewScheduleStartsAgainAndAClosedOneLeavesItAlone() throws InterruptedException {
        InjectionTest_SweeperSchedule old = app.schedule();
        old.start();
        app.sweeper().runs.acquire();
        old.close();

        app.schedule().start();
        old.close();

        assertThat(jobsAfterRuns(1)).isEqualTo(1);
    }

    @Test
    void anotherInstanceOfTheServiceHasItsOwnJob() throws InterruptedException {
        Sweeper other = new Sweeper();
        app.schedule().start();
        InjectionTest_SweeperSchedule.create(other, bobbin).start();

        other.runs.acquire();
        assertThat(jobsAfterRuns(1)).isEqualTo(2);
    }

    @Test
    void aFacadeThatIsGivenTheWrongPoolUsesTheOneThatItsAnnotationNames() {
        var facade = new InjectionTest_SweeperAsync(app.sweeper(), bobbin.pool("io"));

        assertThat(facade.thread().join()).startsWith("bobbin-cpu-");
    }

    @Test
    void aFacadeRejectsTheWrongPoolIfItsOwnDoesNotExist() {
        var thrown = assertThrows(
                IllegalArgumentException.class, () -> new InjectionTest_StoreAsync(new Store(), bobbin.pool("io")));

        assertThat(thrown).hasMessageThat().contains("The pool \"io\" was injected as \"db\"");
    }

    /** The jobs that wait for their next day, once the component's service has run this often. */
    private long jobsAfterRuns(int runs) throws InterruptedException {
        app.sweeper().runs.acquire(runs);
        assertThat(bobbin.awaitIdle(Duration.ofMinutes(1))).isTrue();
        return bobbin.pool("io").stats().scheduled();
    }
}
