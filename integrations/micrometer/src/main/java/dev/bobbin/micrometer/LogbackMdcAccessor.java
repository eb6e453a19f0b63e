package dev.bobbin.micrometer;

import ch.qos.logback.classic.util.LogbackMDCAdapter;
import io.micrometer.context.ThreadLocalAccessor;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * A quicker {@link Slf4jThreadLocalAccessor} for applications that log through Logback. That one copies the MDC on every
 * call. This one takes the read-only snapshot that Logback keeps for its log events until the MDC next changes.
 */
public final class LogbackMdcAccessor implements ThreadLocalAccessor<Map<String, String>> {
    private final LogbackMDCAdapter mdc;

    /**
     * Creates the accessor.
     *
     * @throws IllegalStateException if SLF4J logs through something else
     */
    public LogbackMdcAccessor() {
        if (!(MDC.getMDCAdapter() instanceof LogbackMDCAdapter logback)) {
            throw new IllegalStateException("SLF4J does not log through Logback here. Use Slf4jThreadLocalAccessor.");
        }
        mdc = logback;
    }

    /** Returns the key of Micrometer's accessor, so that a registry holds only the one that was registered last. */
    @Override
    public Object key() {
        return Slf4jThreadLocalAccessor.KEY;
    }

    @Override
    public @Nullable Map<String, String> getValue() {
        return mdc.getPropertyMap();
    }

    @Override
    public void setValue(Map<String, String> value) {
        mdc.setContextMap(value);
    }

    @Override
    public void setValue() {
        mdc.clear();
    }
}
