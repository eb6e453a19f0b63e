package dev.bobbin.micrometer.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.micrometer.LogbackMdcAccessor;
import dev.bobbin.micrometer.MicrometerPropagator;
import dev.bobbin.runtime.Bobbin;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import java.lang.management.ManagementFactory;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

/** Examples of docs/observability.md. */
class ObservabilityExamplesTest {
    @Test
    void theMdcFollowsACall() {
        ContextRegistry.getInstance().registerThreadLocalAccessor(new LogbackMdcAccessor());
        Bobbin bobbin = Bobbin.builder().propagator(new MicrometerPropagator()).build();

        MDC.put("request", "42");
        try (bobbin) {
            assertThat(bobbin.pool("io").submit(() -> MDC.get("request")).join())
                    .isEqualTo("42");
        } finally {
            MDC.clear();
            ContextRegistry.getInstance().removeThreadLocalAccessor(Slf4jThreadLocalAccessor.KEY);
        }
    }

    @Test
    void jmxShowsAPoolUnderTheDocumentedName() throws MalformedObjectNameException {
        Bobbin bobbin = Bobbin.builder().jmx("thumbnails").flightRecorder(true).build();

        try (bobbin) {
            ObjectName name = new ObjectName("dev.bobbin:type=ThreadPool,bobbin=thumbnails,name=io");
            assertThat(ManagementFactory.getPlatformMBeanServer().isRegistered(name))
                    .isTrue();
        }
    }
}
