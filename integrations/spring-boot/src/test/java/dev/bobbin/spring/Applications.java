package dev.bobbin.spring;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.spring.blank.Blank;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Starts real applications, with all the auto-configuration on the class path, and closes them after each test. */
@ExtendWith(OutputCaptureExtension.class)
abstract class Applications {
    static final String WITHOUT_DATA_SOURCE = "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration";

    /** The environment variables of the applications to come. */
    final Map<String, Object> variables = new HashMap<>();

    private final List<ConfigurableApplicationContext> started = new ArrayList<>();

    ConfigurableApplicationContext context;

    /** Takes classes, and command-line properties without their dashes. */
    void start(Object... parts) {
        startApplication(Blank.class, parts);
    }

    void startApplication(Class<?> application, Object... parts) {
        StandardEnvironment environment = new StandardEnvironment();
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment.getPropertySources().replace(name, new SystemEnvironmentPropertySource(name, variables));
        context = new SpringApplicationBuilder(application)
                .sources(Stream.of(parts).filter(Class.class::isInstance).toArray(Class<?>[]::new))
                .environment(environment)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                // Boot would demand an address for the connection pool that one test needs.
                .properties("spring.autoconfigure.exclude=" + WITHOUT_DATA_SOURCE)
                .registerShutdownHook(false)
                .run(Stream.of(parts)
                        .filter(String.class::isInstance)
                        .map(property -> "--" + property)
                        .toArray(String[]::new));
        started.add(context);
    }

    /** Returns the messages of the failure and its causes. */
    String failureToStart(Object... parts) {
        StringBuilder messages = new StringBuilder();
        for (Throwable e = assertThrows(RuntimeException.class, () -> start(parts)); e != null; e = e.getCause()) {
            messages.append(e.getMessage()).append('\n');
        }
        return messages.toString();
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    Bobbin bobbin() {
        return bean(Bobbin.class);
    }

    PoolSpec spec(String pool) {
        return bobbin().pool(pool).spec();
    }

    static String thread() {
        return Thread.currentThread().getName();
    }

    static <T> T next(BlockingQueue<T> queue) throws InterruptedException {
        return Objects.requireNonNull(queue.poll(60, SECONDS), "Nothing came.");
    }

    @AfterEach
    void closeAll() {
        started.forEach(ConfigurableApplicationContext::close);
        started.clear();
    }
}
