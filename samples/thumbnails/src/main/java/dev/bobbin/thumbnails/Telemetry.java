package dev.bobbin.thumbnails;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.bobbin.micrometer.BobbinMetrics;
import dev.bobbin.micrometer.LogbackMdcAccessor;
import dev.bobbin.micrometer.MicrometerPropagator;
import dev.bobbin.runtime.Bobbin;
import io.micrometer.context.ContextRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import javax.inject.Singleton;

/** Request ids that follow a call from pool to pool, metrics, JMX and Flight Recorder events. */
@Module
final class Telemetry {
    private Telemetry() {}

    @Provides
    @IntoSet
    static Bobbin.Customizer context() {
        ContextRegistry.getInstance().registerThreadLocalAccessor(new LogbackMdcAccessor());
        return builder -> builder.propagator(new MicrometerPropagator());
    }

    @Provides
    @IntoSet
    static Bobbin.Customizer management() {
        return builder -> builder.jmx("thumbnails").flightRecorder(true);
    }

    @Provides
    @Singleton
    static PrometheusMeterRegistry metrics(Bobbin bobbin) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new BobbinMetrics(bobbin).bindTo(registry);
        return registry;
    }
}
