package shop;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.micrometer.observation.ObservationRegistry;
import jakarta.persistence.EntityManager;
import java.util.concurrent.CompletableFuture;
import org.slf4j.MDC;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Uses Spring's annotations. */
@Service
class Ledger {
    private final EntityManager entities;
    private final ObservationRegistry observations;

    Ledger(EntityManager entities, ObservationRegistry observations) {
        this.entities = entities;
        this.observations = observations;
    }

    @Async("ledger")
    @Transactional
    public void post(String name) {
        entities.persist(new Entry(name));
    }

    @Async
    public CompletableFuture<String> describe() {
        return completedFuture(String.join(
                " ",
                Thread.currentThread().getName(),
                MDC.get("request"),
                SecurityContextHolder.getContext().getAuthentication().getName(),
                String.valueOf(observations.getCurrentObservation() != null)));
    }

    @Scheduled(cron = "0 0 3 * * *")
    public void balance() {}
}
