package dev.bobbin.spring;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;
import dev.bobbin.Scheduled;
import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.FailureHandler;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.spring.pooled.Pooled;
import java.io.Closeable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.cloud.context.refresh.ContextRefresher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Facades, proxies, schedules and pools as beans. None of these services is in a package that is scanned. */
class GeneratedBeansTest extends Applications {
    @EnableTransactionManagement
    static class Transactions {
        @Bean
        PlatformTransactionManager transactionManager() {
            return new DataSourceTransactionManager(new DriverManagerDataSource("jdbc:sqlite::memory:"));
        }
    }

    static class Ledger implements Runnable {
        @Async(pool = "cpu")
        @Transactional
        public String post() {
            return thread() + " " + TransactionSynchronizationManager.isActualTransactionActive();
        }

        @Override
        public void run() {}
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "spring.aop.proxy-target-class=true",
                "spring.aop.proxy-target-class=false",
                "spring.main.lazy-initialization=true"
            })
    void aFacadeCallsSpringsBeanWithItsAdvice(String property) {
        start(Ledger.class, Transactions.class, property);

        assertThat(bean(GeneratedBeansTest_LedgerAsync.class).post().join()).matches("bobbin-cpu-\\d+ true");
    }

    static class Store<T> {
        private final T content;

        Store(T content) {
            this.content = content;
        }

        @Async
        T load() {
            return content;
        }
    }

    static class Stores {
        @Bean
        @Primary
        Store<String> near() {
            return new Store<>("near");
        }

        @Bean
        Store<String> far() {
            return new Store<>("far");
        }

        @Bean
        @Qualifier("cold")
        Store<String> archive() {
            return new Store<>("archive");
        }

        @Bean
        Store<Integer> numbers() {
            return new Store<>(7);
        }
    }

    record StoreUser(
            GeneratedBeansTest_StoreAsync<String> primary,
            @Qualifier("far") GeneratedBeansTest_StoreAsync<String> byName,
            @Qualifier("cold") GeneratedBeansTest_StoreAsync<String> byQualifier,
            GeneratedBeansTest_StoreAsync<Integer> byArgument) {}

    @Test
    void eachOfSeveralBeansHasAFacadeThatIsPickedAsTheBeanWouldBe() {
        start(Stores.class, StoreUser.class);
        StoreUser user = bean(StoreUser.class);

        assertThat(user.primary().load().join()).isEqualTo("near");
        assertThat(user.byName().load().join()).isEqualTo("far");
        assertThat(user.byQualifier().load().join()).isEqualTo("archive");
        assertThat(user.byArgument().load().join()).isEqualTo(7);
    }

    static class OwnFacade {
        @Bean
        GeneratedBeansTest_LedgerAsync own(Ledger ledger, Bobbin bobbin) {
            return GeneratedBeansTest_LedgerAsync.create(ledger, bobbin);
        }
    }

    @Test
    void aFacadeThatTheApplicationDefinesIsTheOnlyOne() {
        start(Ledger.class, OwnFacade.class);

        assertThat(context.getBeanNamesForType(GeneratedBeansTest_LedgerAsync.class))
                .asList()
                .containsExactly("own");
    }

    static class Crawler {
        private final GeneratedBeansTest_CrawlerAsync self;

        Crawler(GeneratedBeansTest_CrawlerAsync self) {
            this.self = self;
        }

        @Async
        CompletableFuture<Integer> depth(int left) {
            return left == 0 ? completedFuture(0) : self.depth(left - 1).thenApply(below -> below + 1);
        }
    }

    @Test
    void aServiceMayInjectItsOwnFacade() {
        start(Crawler.class);

        assertThat(bean(GeneratedBeansTest_CrawlerAsync.class).depth(3).join()).isEqualTo(3);
    }

    interface Greeter {
        @Async
        String greet();
    }

    static class Greeters {
        @Bean
        Greeter greeter() {
            return Applications::thread;
        }
    }

    @Test
    void anInterfaceHasAFacadeWhateverImplementsIt() {
        start(Greeters.class);

        assertThat(bean(GeneratedBeansTest_GreeterAsync.class).greet().join()).startsWith("bobbin-io-");
    }

    @Scope(value = "refresh", proxyMode = ScopedProxyMode.TARGET_CLASS)
    static class Refreshed {
        private final Object identity = new Object();

        @Async
        public Object identity() {
            return identity;
        }
    }

    @Test
    void aFacadeFollowsAScopedBean() {
        start(Refreshed.class);
        GeneratedBeansTest_RefreshedAsync facade = bean(GeneratedBeansTest_RefreshedAsync.class);
        Object before = facade.identity().join();

        bean(ContextRefresher.class).refresh();

        assertThat(facade.identity().join()).isNotSameInstanceAs(before);
    }

    interface Sender {
        CompletableFuture<String> send();
    }

    @AsyncProxy
    static class Smtp implements Sender, InitializingBean, ApplicationRunner, Closeable {
        final List<String> callbacks = new ArrayList<>();

        @Async
        @Override
        public CompletableFuture<String> send() {
            return completedFuture(thread());
        }

        @Override
        public void afterPropertiesSet() {
            callbacks.add("init");
        }

        @Override
        public void run(ApplicationArguments arguments) {
            callbacks.add("run");
        }

        @Override
        public void close() {
            callbacks.add("close");
        }
    }

    record SenderUser(Sender sender, List<Sender> all) {}

    @Test
    void aProxyIsPrimaryAndItsServiceHasEachCallbackOnce() {
        start(Smtp.class, SenderUser.class);
        Smtp service = bean(Smtp.class);

        assertThat(bean(Sender.class).send().join()).startsWith("bobbin-io-");
        assertThat(bean(SenderUser.class).all())
                .containsExactly(bean(SenderUser.class).sender());
        context.close();
        assertThat(service.callbacks).containsExactly("init", "run", "close").inOrder();
    }

    static class Senders {
        @Bean
        Smtp smtp() {
            return new Smtp();
        }

        @Bean
        Sender sms() {
            return () -> completedFuture("sms");
        }
    }

    record PickyUser(
            Sender smtp, Sender sms, @Qualifier("smtp") Sender qualified, List<Sender> all) {}

    @Test
    void amongSeveralImplementationsAProxyStandsOnlyForItsOwn() {
        start(Senders.class, PickyUser.class);
        PickyUser user = bean(PickyUser.class);

        assertThat(user.smtp().send().join()).startsWith("bobbin-io-");
        assertThat(user.sms().send().join()).isEqualTo("sms");
        assertThat(user.qualified()).isSameInstanceAs(user.smtp());
        assertThat(user.all()).containsExactly(user.smtp(), user.sms());
    }

    static class Reports {
        final BlockingQueue<Boolean> wasReady = new LinkedBlockingQueue<>();
        volatile boolean ready;

        @Scheduled(fixedDelay = "1h")
        void refresh() {
            wasReady.add(ready);
        }
    }

    @AsyncProxy
    static class SentReports extends Reports implements Sender {
        @Async
        @Override
        public CompletableFuture<String> send() {
            return completedFuture(thread());
        }
    }

    static class LastToStart {
        @Bean
        ApplicationRunner ready(Reports reports, Bobbin bobbin) {
            return arguments -> {
                bobbin.awaitIdle(Duration.ofMinutes(1));
                reports.ready = true;
            };
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Reports.class, SentReports.class})
    void aScheduleStartsOnceWhenTheApplicationIsReady(Class<?> service) throws Exception {
        start(service, LastToStart.class, "spring.main.lazy-initialization=true");
        Reports reports = bean(Reports.class);

        assertThat(next(reports.wasReady)).isTrue();
        bobbin().awaitIdle(Duration.ofMinutes(1));
        assertThat(reports.wasReady).isEmpty();
    }

    static class BehindAnInterface {
        final SentReports service = new SentReports();

        @Bean
        Sender sender() {
            return service;
        }
    }

    @Test
    void aBeanMethodThatDeclaresAnInterfaceStillGetsItsProxyAndItsJobs() throws Exception {
        start(BehindAnInterface.class);

        assertThat(bean(Sender.class).send().join()).startsWith("bobbin-io-");
        assertThat(next(bean(BehindAnInterface.class).service.wasReady)).isFalse();
    }

    static class Misspelt {
        @Async(pool = "cpus")
        void run() {}
    }

    @Test
    void aMisspeltPoolStopsTheStartEvenIfBeansAreLazy() {
        assertThat(failureToStart(Misspelt.class, "spring.main.lazy-initialization=true"))
                .containsMatch("Misspelt names a pool.*Did you mean \"cpu\"");
    }

    @Test
    void poolsComeFromBeansAndFromPlainClassesOfTheApplication() {
        startApplication(Pooled.class);
        assertThat(bobbin().pools().stream().map(ThreadPool::name)).containsExactly("cpu", "io", "on-bean", "plain");

        startApplication(Pooled.class, "spring.profiles.active=night");
        assertThat(bobbin().pools().stream().map(ThreadPool::name)).contains("night");
    }

    static class Parts {
        final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

        @Bean
        Bobbin.Customizer customizer() {
            return builder -> builder.pool(PoolSpec.fixed("cpu", 17));
        }

        @Bean
        PoolListener listener(GeneratedBeansTest_LedgerAsync ledger) {
            return new PoolListener() {
                @Override
                public void afterTask(TaskEvent event) {
                    heard.add(event.task());
                }
            };
        }

        @Bean
        ContextPropagator<String> propagator() {
            return new ContextPropagator<>() {
                @Override
                public String capture() {
                    return "captured";
                }

                @Override
                public ContextPropagator.Scope attach(String value) {
                    heard.add(value);
                    return () -> {};
                }
            };
        }

        /** It needs a facade, which needs the Bobbin, which needs it. */
        @Bean
        FailureHandler handler(GeneratedBeansTest_LedgerAsync ledger) {
            return failure -> ledger.post();
        }
    }

    @Test
    void customizersListenersPropagatorsAndHandlersArePickedUp() throws Exception {
        start(Ledger.class, Parts.class);
        BlockingQueue<String> heard = bean(Parts.class).heard;
        assertThat(spec("cpu").maxThreads()).isEqualTo(17);

        bobbin().pool("io").execute(() -> {
            throw new IllegalStateException();
        });

        List<String> before = new ArrayList<>();
        while (!before.contains("GeneratedBeansTest.Ledger.post")) {
            before.add(next(heard));
        }
        assertThat(before).contains("captured");
    }
}
