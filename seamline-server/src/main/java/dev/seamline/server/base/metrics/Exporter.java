package dev.seamline.server.base.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where meters go: to Prometheus's text, and to the studio's registry if it gave one. */
final class Exporter implements AutoCloseable {
    private final PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final @Nullable CompositeMeterRegistry studio;
    private @Nullable JvmGcMetrics collections;

    Exporter(@Nullable CompositeMeterRegistry studio) {
        this.studio = studio;
        if (studio != null) {
            studio.add(prometheus);
        }
    }

    MeterRegistry registry() {
        return studio == null ? prometheus : studio;
    }

    String scrape() {
        watchJvm();
        return prometheus.scrape();
    }

    /** Not before the first scrape, since loading the JVM's management beans would slow every start. */
    private synchronized void watchJvm() {
        if (collections == null && !prometheus.isClosed()) {
            collections = new JvmGcMetrics();
            Stream.of(
                            collections,
                            new JvmMemoryMetrics(),
                            new JvmThreadMetrics(),
                            new ProcessorMetrics(),
                            new UptimeMetrics(),
                            new FileDescriptorMetrics())
                    .forEach(binder -> binder.bindTo(prometheus));
        }
    }

    /** Leaves the studio's registry as it was, so that the next server can have it. */
    @Override
    public synchronized void close() {
        if (collections != null) {
            collections.close();
        }
        if (studio != null) {
            studio.remove(prometheus);
            studio.getMeters().stream()
                    .filter(meter -> meter.getId().getName().startsWith("seamline."))
                    .forEach(studio::remove);
        }
        prometheus.close();
    }
}
