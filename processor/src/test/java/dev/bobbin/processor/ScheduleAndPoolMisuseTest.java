package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.bobbin.processor.Javac.assertErrors;

import com.google.testing.compile.Compilation;
import dev.bobbin.Pool;
import dev.bobbin.pool.PoolSpec;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleAndPoolMisuseTest {
    @Test
    void jobsThatCannotBeCalled() {
        assertErrors("""
                class A {
                  @Scheduled(fixedRate = "1s") private void hidden() {} // error: @Scheduled method A.hidden() is private, so ASchedule cannot call it
                  @Scheduled(fixedRate = "1s") static void shared() {} // error: is static
                  @Scheduled(fixedRate = "1s") void takes(int n) {} // error: has parameters
                }
                """);
    }

    @Test
    void badTriggers() {
        assertErrors("""
                class A {
                  @Scheduled void never() {} // error: Give one of fixedRate, fixedDelay and cron
                  @Scheduled(fixedRate = "1s", cron = "@daily") void both() {} // error: gives fixedRate and cron. Keep one
                  @Scheduled(fixedRate = "5000") void unitless() {} // error: a number has no unit
                  @Scheduled(fixedDelay = "0ms") void zero() {} // error: has a fixedDelay of zero
                  @Scheduled(fixedDelay = "1s", initialDelay = "later") void delay() {} // error: invalid initialDelay
                  @Scheduled(cron = "61 * * * *") void cron() {} // error: invalid cron
                  @Scheduled(cron = "@daily", zone = "Mars/Olympus") void zone() {} // error: invalid zone
                  @Scheduled(fixedRate = "1s", zone = "UTC") void pointless() {} // error: which only cron uses
                  @Scheduled(fixedRate = "1s", pool = "") void pool() {} // error: is blank
                }
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    coreThreads = -1                  | coreThreads is -1, but must be 0 or more
                    maxThreads = 0                    | maxThreads is 0, but must be 1 or more
                    coreThreads = 9, maxThreads = 2   | must be no more than maxThreads
                    waitRatio = Double.NaN            | must be a finite number
                    waitRatio = 2, maxThreads = 4     | Give only one
                    queueCapacity = -1                | Integer.MAX_VALUE is unbounded
                    scheduleCapacity = 0              | scheduleCapacity is 0
                    queueAlarm = -5                   | queueAlarm is -5
                    policy = Policy.POOL_DEFAULT      | only a call can ask for
                    keepAlive = "forever"             | invalid keepAlive
                    blockTimeout = "-1s"              | invalid blockTimeout
                    slowTaskAlarm = "3"               | invalid slowTaskAlarm
                    stallAlarm = "x"                  | invalid stallAlarm
                    workload = Workload.VIRTUAL, queueOrder = QueueOrder.WORK_STEALING | no workers to steal from
                    growth = Growth.QUEUE_FIRST, queueCapacity = Integer.MAX_VALUE, coreThreads = 1, maxThreads = 2 | would never grow
                    """)
    void aPoolValueThatPoolSpecWouldReject(String members, String message) {
        assertErrors("@Pool(name = \"db\", " + members + ") class A {} // error: " + message);
    }

    @Test
    void badPoolNames() {
        assertErrors(
                "@Pool(name = \"\") class A {} // error: is blank",
                "@Pool(name = \"db\") @Pool(name = \"db\") class B {} // error: B defines the pool \"db\" twice",
                "@Pool(name = \"io\") @Pool(name = \"io\", override = true) class C {} // error: twice");
    }

    /** javac 17 cannot point into a repeated annotation, and points at the type. */
    @Test
    void anErrorInARepeatedPoolNamesThePool() {
        assertErrors(
                "@Pool(name = \"a\") @Pool(name = \"b\", maxThreads = 0) class A {} // error: Pool \"b\": maxThreads is 0",
                "@Pool(name = \"a\") @Pool(name = \"b\", keepAlive = \"1\") class B {} // error: @Pool \"b\" has an invalid");
    }

    @Test
    void whatDependsOnTheNumberOfProcessorsIsLeftToRunTime() {
        assertThat(Javac.generate("""
                        @Pool(name = "a", coreThreads = 5000)
                        @Pool(name = "b", growth = Growth.QUEUE_FIRST, queueCapacity = Integer.MAX_VALUE, maxThreads = 3)
                        class A {}
                        """)).containsKey("p/ACustomizer.java");
    }

    @Test
    void everyPlainSettingOfPoolSpecIsAMemberOfPool() {
        List<String> setters = Stream.of(PoolSpec.class.getMethods())
                .filter(method -> method.getReturnType() == PoolSpec.class && method.getParameterCount() == 1)
                .filter(method ->
                        method.getParameterTypes()[0] != String.class && !method.getParameterTypes()[0].isInterface())
                .map(Method::getName)
                .toList();

        assertThat(setters).isNotEmpty();
        assertThat(Stream.of(Pool.class.getDeclaredMethods())
                        .map(Method::getName)
                        .toList())
                .containsAtLeastElementsIn(setters);
    }

    @Test
    void quartzsWeekdayNumbersAreWarnedOfOnceWithBothReadings() {
        Compilation compilation = Javac.compile(Javac.strict().withOptions(), """
                class A {
                  @Scheduled(cron = "0 15 10 ? * 2-6") void copied() {}
                  @Scheduled(cron = "0 15 10 ? * MON-FRI") void named() {}
                  @Scheduled(cron = "15 10 * * 1-5") void unix() {}
                  static class Heir extends A {}
                }
                """);

        assertThat(compilation).succeeded();
        assertThat(compilation).hadWarningCount(1);
        assertThat(compilation)
                .hadWarningContaining("\"0 15 10 ? * MON-FRI\" for Quartz's, or \"0 15 10 ? * TUE-SAT\" for those");
    }
}
