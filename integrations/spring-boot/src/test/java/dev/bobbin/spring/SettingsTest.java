package dev.bobbin.spring;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.Pool;
import dev.bobbin.Workload;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.cloud.context.refresh.ContextRefresher;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskRejectedException;

/** What a Bobbin takes from Spring's environment, at start and on a refresh. */
class SettingsTest extends Applications {
    private static final String LAYERS = "spring.config.location=classpath:layers.yml";

    @Test
    void yamlIsReadWithItsPlaceholdersInAnySpelling() {
        start(LAYERS);

        assertThat(spec("io").coreThreads()).isEqualTo(6);
        assertThat(spec("io").maxThreads()).isEqualTo(12);
        assertThat(spec("db-read").maxThreads()).isEqualTo(7);
    }

    @Test
    void sourcesWinInSpringsOrder() {
        start(LAYERS, "spring.profiles.active=big");
        assertThat(spec("io").maxThreads()).isEqualTo(40);

        variables.put("BOBBIN_POOL_IO_MAX_THREADS", "3");
        variables.put("BOBBIN_POOL_DBREAD_WORKLOAD", "cpu");
        variables.put("BOBBIN_POOL_MAIL_OUT_WORKLOAD", "io");
        variables.put("BOBBIN_HOME", "/opt/${nothing}");
        start(LAYERS, "spring.profiles.active=big");
        assertThat(spec("io").maxThreads()).isEqualTo(3);
        assertThat(spec("db-read").workload()).isEqualTo(Workload.CPU);
        assertThat(spec("mail-out").workload()).isEqualTo(Workload.IO);

        start(LAYERS, "bobbin.pool.io.wait-ratio=99");
        assertThat(spec("io").maxThreads()).isEqualTo(100 * Runtime.getRuntime().availableProcessors());
    }

    @Test
    void theCommandLineBeatsASystemProperty() {
        System.setProperty("bobbin.pool.io.max-threads", "20");
        try {
            start("bobbin.pool[io].max-threads=30");
        } finally {
            System.clearProperty("bobbin.pool.io.max-threads");
        }

        assertThat(spec("io").maxThreads()).isEqualTo(30);
    }

    @Test
    void aMistakeStopsTheStart() {
        assertThat(failureToStart("bobbin.pool.io.max-treads=3"))
                .contains("Did you mean \"bobbin.pool.io.max-threads\"");
        assertThat(failureToStart("bobbin.pool.io.max-threads=${size}"))
                .contains("Setting \"bobbin.pool.io.max-threads\"");
        assertThat(failureToStart("bobbin.durable.fail-over=3s")).contains("bobbin.durable.fail-over");
    }

    @Test
    void springsPoolPropertiesAreHonoured(CapturedOutput log) {
        variables.put("SPRING_TASK_EXECUTION_POOL_CORE_SIZE", "2");
        start(
                "spring.task.execution.pool.maxSize=5",
                "spring.task.execution.pool.queue-capacity=9",
                "spring.task.execution.pool.keep-alive=1500",
                "spring.task.execution.pool.allow-core-thread-timeout=true",
                "spring.task.execution.thread-name-prefix=work-",
                "spring.task.execution.shutdown.await-termination=true");

        PoolSpec io = spec("io");
        assertThat(List.of(io.coreThreads(), io.maxThreads(), io.queueCapacity()))
                .containsExactly(2, 5, 9)
                .inOrder();
        assertThat(io.growth()).isEqualTo(Growth.QUEUE_FIRST);
        assertThat(io.keepAlive()).isEqualTo(Duration.ofMillis(1500));
        assertThat(io.coreThreadsTimeOut()).isTrue();
        assertThat(bobbin().pool("io").submit(() -> thread()).join()).isEqualTo("work-1");
        assertThat(log.getOut()).doesNotContain("WARN");
    }

    @Test
    void aCoreSizeAloneLimitsConcurrencyAsInSpring() {
        start("spring.task.execution.pool.core-size=1");

        assertThat(spec("io").maxThreads()).isEqualTo(1);
        assertThat(spec("io").policy()).isEqualTo(Policy.BLOCK);
    }

    static class Customized {
        @Bean
        ThreadPoolTaskExecutorCustomizer tuning() {
            return executor -> executor.setCorePoolSize(1);
        }
    }

    @Test
    void whatHasNoEffectIsNamedWithItsReplacement(CapturedOutput log) {
        start(
                Customized.class,
                "bobbin.pool.io.max-threads=11",
                "spring.task.execution.pool.max-size=5",
                "spring.task.execution.simple.concurrency-limit=5",
                "spring.task.scheduling.shutdown.await-termination=false");

        assertThat(spec("io").maxThreads()).isEqualTo(11);
        assertThat(log.getOut()).containsMatch("pool.max-size has no effect.*bobbin.pool.io");
        assertThat(log.getOut()).containsMatch("concurrency-limit has no effect.*bobbin.pool.io");
        assertThat(log.getOut()).containsMatch("await-termination has no effect.*bobbin.drain-timeout");
        assertThat(log.getOut()).containsMatch("\"tuning\" has no effect.*Bobbin.Customizer");
    }

    @Test
    void virtualThreadsAreUsedWhereTheJvmHasThem(CapturedOutput log) {
        start("spring.threads.virtual.enabled=true", "spring.task.execution.simple.concurrency-limit=50");

        if (Runtime.version().feature() >= 21) {
            assertThat(bean(AsyncTaskExecutor.class)
                            .submitCompletable(() -> Thread.currentThread().toString())
                            .join())
                    .containsMatch("VirtualThread.*bobbin-io");
            assertThat(spec("io").maxThreads()).isEqualTo(50);
        } else {
            assertThat(spec("io").workload()).isEqualTo(Workload.IO);
            assertThat(log.getOut()).contains("no effect before Java 21");
        }
    }

    static class Added implements PoolListener {
        final List<String> pools = new CopyOnWriteArrayList<>();

        @Override
        public void onPoolAdded(ThreadPool pool) {
            pools.add(pool.name());
        }
    }

    @Test
    void aLazyBobbinGetsItsListenersAndIsNotTakenForTheApplicationsOwn(CapturedOutput log) {
        start(Added.class, "spring.main.lazy-initialization=true", "bobbin.pool.io.max-threads=11");

        bobbin().reconfigure(Map.of("bobbin.pool.late.workload", "io"));

        assertThat(bean(Added.class).pools).containsExactly("late");
        assertThat(log.getOut()).doesNotContain("WARN");
    }

    @Test
    void aThreadNamePrefixDoesNotPutAVirtualPoolOnPlatformThreads(CapturedOutput log) {
        Object[] parts = {"bobbin.pool.io.workload=virtual", "spring.task.execution.thread-name-prefix=work-"};

        if (Runtime.version().feature() >= 21) {
            start(parts);
            assertThat(bobbin().pool("io")
                            .submit(() -> Thread.currentThread().toString())
                            .join())
                    .containsMatch("VirtualThread.*bobbin-io");
            assertThat(log.getOut()).contains("thread-name-prefix has no effect");
        } else {
            assertThat(failureToStart(parts)).contains("need Java 21");
        }
    }

    @Test
    void theAddressThatKubernetesGivesForAServiceIsNoSetting(CapturedOutput log) {
        variables.put("BOBBIN_CONSOLE_PORT", "tcp://10.0.0.1:80");

        start();

        assertThat(log.getOut()).doesNotContain("WARN");
    }

    static class OwnBobbin {
        @Bean
        Bobbin own() {
            return Bobbin.builder()
                    .shutdownHook(false)
                    .pool(PoolSpec.single("io"))
                    .build();
        }
    }

    @Test
    void aBobbinOfTheApplicationIsUsedAndIsSaidToGetNoSettings(CapturedOutput log) {
        start(OwnBobbin.class, "bobbin.pool.io.max-threads=11");

        assertThat(((BobbinTaskExecutor) bean(AsyncTaskExecutor.class))
                        .pool()
                        .spec()
                        .maxThreads())
                .isEqualTo(1);
        assertThat(log.getOut()).containsMatch("its own Bobbin.*bobbin.pool.io.max-threads");
    }

    @Test
    void whatHasNoEffectOnABobbinOfTheApplicationIsNamedToo(CapturedOutput log) {
        start(OwnBobbin.class, Customized.class, "spring.task.execution.thread-name-prefix=work-");

        assertThat(log.getOut()).contains("thread-name-prefix \"work\" has no effect");
        assertThat(log.getOut()).contains("\"tuning\" has no effect");
        assertThat(log.getOut()).contains("its policy is abort");
    }

    @Test
    void aPropertyWithNoEffectThatARefreshBringsIsNamedOnce(@TempDir Path folder, CapturedOutput log)
            throws IOException {
        Path file = Files.writeString(folder.resolve("live.properties"), "other=1");
        start("spring.config.location=" + file.toUri(), "bobbin.pool.io.max-threads=11");

        refresh(file, "spring.task.execution.pool.max-size=5");
        refresh(file, "spring.task.execution.pool.max-size=6");

        assertThat(log.getOut()
                        .lines()
                        .filter(line -> line.contains("max-size has no effect"))
                        .count())
                .isEqualTo(1);
    }

    @Test
    void aRefreshAppliesChangesAndRemovalsAndSurvivesAMistake(@TempDir Path folder, CapturedOutput log)
            throws IOException {
        Path file = Files.writeString(folder.resolve("live.properties"), """
                bobbin.pool.io.max-threads=2
                bobbin.method.SpringAsyncTest.Work.where.policy=discard
                """);
        start(SpringAsyncTest.Work.class, "spring.config.location=" + file.toUri());
        assertThat(spec("io").maxThreads()).isEqualTo(2);

        refresh(file, "bobbin.pool.io.maxThreads=3\nbobbin.pool.late.workload=cpu");
        assertThat(spec("io").maxThreads()).isEqualTo(3);
        assertThat(spec("late").workload()).isEqualTo(Workload.CPU);

        refresh(file, "bobbin.pool.io.max-threads=4\nbobbin.pool.io.queue-capacity=lots");
        assertThat(spec("io").maxThreads()).isEqualTo(3);
        assertThat(log.getOut()).containsMatch("keeps its settings.*queue-capacity");

        refresh(file, "bobbin.pool.io.max-threads=1\nbobbin.pool.io.queue-capacity=1\nbobbin.pool.io.policy=abort");
        bobbin().pool("io").pause();
        SpringAsyncTest.Work work = bean(SpringAsyncTest.Work.class);
        work.where();
        work.where();
        assertThrows(TaskRejectedException.class, work::where);

        refresh(file, "other=1");
        assertThat(spec("io").maxThreads()).isEqualTo(PoolSpec.io("io").maxThreads());
        assertThat(spec("io").coreThreads()).isEqualTo(PoolSpec.io("io").coreThreads());
        assertThat(spec("io").policy()).isEqualTo(Policy.BLOCK);
    }

    private void refresh(Path file, String text) throws IOException {
        Files.writeString(file, text);
        bean(ContextRefresher.class).refresh();
    }

    @Test
    void aPoolKeepsItsPolicyAndItsThreadsWhenARefreshDropsItsKeys(@TempDir Path folder, CapturedOutput log)
            throws IOException {
        Path file = Files.writeString(folder.resolve("live.properties"), """
                bobbin.pool.mail.workload=io
                bobbin.pool.mail.queue-capacity=7
                """);
        start("spring.config.location=" + file.toUri(), "spring.task.scheduling.thread-name-prefix=job-");

        refresh(file, "other=1");

        assertThat(spec("mail").queueCapacity()).isEqualTo(10_000);
        assertThat(spec("mail").policy()).isEqualTo(Policy.BLOCK);
        assertThat(bobbin().pool("scheduling").submit(() -> thread()).join()).isEqualTo("job-1");
        assertThat(log.getOut()).doesNotContain("keeps its settings");
    }

    @Pool(name = "scheduling", maxThreads = 2)
    static class Jobs {}

    @Test
    void aPoolForJobsInCodeKeepsItsSpecBesideSpringsThreadNames(CapturedOutput log) {
        start(Jobs.class, "spring.task.scheduling.thread-name-prefix=job-");

        assertThat(spec("scheduling").maxThreads()).isEqualTo(2);
        assertThat(spec("scheduling").policy()).isEqualTo(Policy.ABORT);
        assertThat(log.getOut()).contains("because pool scheduling is defined in code");
    }

    @Pool(name = "shed", policy = Policy.DISCARD)
    static class Shedding {}

    @Test
    void aPoolFromSettingsLosesNoWorkUnlessItIsGivenAPolicy() {
        variables.put("BOBBIN_POOL_MAIL_WORKLOAD", "io");
        start(
                Shedding.class,
                "bobbin.pool.shed.workload=cpu",
                "bobbin.pool.strict.workload=io",
                "bobbin.pool.strict.policy=abort");

        assertThat(spec("mail").policy()).isEqualTo(Policy.BLOCK);
        assertThat(spec("mail").blockTimeout()).isEqualTo(spec("io").blockTimeout());
        assertThat(spec("shed").policy()).isEqualTo(Policy.DISCARD);
        assertThat(spec("strict").policy()).isEqualTo(Policy.ABORT);
    }
}
