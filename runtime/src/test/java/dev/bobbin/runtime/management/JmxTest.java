package dev.bobbin.runtime.management;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.pool.ThreadPoolMXBean;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Rig;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JmxTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @Test
    void isOffByDefault() throws Exception {
        rig.single();
        assertThat(beans()).isEmpty();
    }

    @Test
    void readsPausesAndResumesAPool() throws Exception {
        ThreadPool pool = rig.pool(rig.builder().jmx("shop"), PoolSpec.single("db-read"));
        ThreadPoolMXBean bean = bean("db-read");
        resultOf(pool.submit(NOTHING));

        bean.pause();
        CompletableFuture<?> waiting = pool.submit(NOTHING);
        assertThat(bean.isPaused()).isTrue();
        assertThat(bean.getState()).isEqualTo("RUNNING");
        assertThat(List.of(bean.getThreads(), bean.getQueued())).containsExactly(1, 1);
        assertThat(bean.getSubmitted()).isEqualTo(2);
        assertThat(bean.getSucceeded()).isEqualTo(1);

        bean.resume();
        resultOf(waiting);
        assertThat(bean.getSucceeded()).isEqualTo(2);
    }

    @Test
    void dumpsWhatWaitsAndCancelsIt() throws Exception {
        ThreadPool pool = rig.pool(rig.builder().jmx("shop"), PoolSpec.single("p"));
        pool.pause();
        CompletableFuture<?> waiting = pool.submit(NOTHING);

        String dump = bean("p").dump();
        Matcher id = Pattern.compile("1 waiting for a worker:\\s+(\\S+) ").matcher(dump);
        assertWithMessage(dump).that(id.find()).isTrue();
        assertThat(bean("p").cancel(id.group(1))).isTrue();
        assertThat(waiting.isCancelled()).isTrue();
    }

    @Test
    void resizesAPoolAndNoOtherOfALikeName() throws Exception {
        Bobbin bobbin = rig.build(
                rig.builder().jmx("shop").pool(PoolSpec.single("db-read")).pool(PoolSpec.single("dbRead")));
        ThreadPoolMXBean bean = bean("db-read");
        bean.setCoreThreads(6);
        bean.setMaxThreads(4);
        bean.setQueueCapacity(7);
        bean.set("Keep Alive", " 5s ");

        assertThat(bobbin.pool("db-read").spec())
                .isEqualTo(PoolSpec.fixed("db-read", 4).queueCapacity(7).keepAlive(Duration.ofSeconds(5)));
        assertThat(bobbin.pool("dbRead").spec()).isEqualTo(PoolSpec.single("dbRead"));
    }

    @Test
    void aBadValueIsNamedAndChangesNothing() throws Exception {
        ThreadPool pool = rig.pool(rig.builder().jmx("shop"), PoolSpec.single("p"));
        ThreadPoolMXBean bean = bean("p");
        assertThat(assertThrows(IllegalArgumentException.class, () -> bean.setMaxThreads(-3)))
                .hasMessageThat()
                .contains("-3");
        assertThat(assertThrows(IllegalArgumentException.class, () -> bean.set("max-treads", "2")))
                .hasMessageThat()
                .contains("max-threads");
        assertThat(pool.spec()).isEqualTo(PoolSpec.single("p"));
    }

    @Test
    void namesStayText() throws Exception {
        String odd = "a,b=c:\"d\"*?\\";
        ThreadPool pool = rig.pool(rig.builder().jmx(odd), PoolSpec.single(odd));
        String quoted = ObjectName.quote(odd);
        ObjectName name = new ObjectName("dev.bobbin:type=ThreadPool,bobbin=" + quoted + ",name=" + quoted);

        JMX.newMXBeanProxy(server, name, ThreadPoolMXBean.class).setMaxThreads(2);
        assertThat(pool.spec().maxThreads()).isEqualTo(2);
    }

    @Test
    void closingFreesTheNameAndClosingAgainLeavesItsNextHolderAlone() throws Exception {
        Bobbin first = rig.build(rig.builder().jmx("shop"));
        first.close();
        assertThat(beans()).isEmpty();

        rig.build(rig.builder().jmx("shop"));
        first.close();
        assertThat(beans()).hasSize(2);
    }

    @Test
    void aNameThatIsTakenFailsTheBuildAndLeavesNothingBehind() throws Exception {
        rig.build(rig.builder().jmx("shop"));
        server.unregisterMBean(nameOf("cpu"));

        Bobbin.Builder second = rig.builder().jmx("shop");
        assertThat(assertThrows(IllegalStateException.class, second::build))
                .hasMessageThat()
                .contains("\"shop\": another open Bobbin has that name");
        assertThat(beans()).containsExactly(nameOf("io"));
    }

    private ThreadPoolMXBean bean(String pool) throws JMException {
        return JMX.newMXBeanProxy(server, nameOf(pool), ThreadPoolMXBean.class);
    }

    private static ObjectName nameOf(String pool) throws JMException {
        return new ObjectName("dev.bobbin:type=ThreadPool,bobbin=shop,name=" + pool);
    }

    private Set<ObjectName> beans() throws JMException {
        return server.queryNames(new ObjectName("dev.bobbin:*"), null);
    }
}
