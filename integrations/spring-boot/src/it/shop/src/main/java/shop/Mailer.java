package shop;

import dev.bobbin.Async;
import dev.bobbin.Durable;
import dev.bobbin.Scheduled;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Uses Bobbin's annotations. */
@Service
class Mailer {
    record Receipt(String orderName, Instant at) {}

    private final EntityManager entities;

    Mailer(EntityManager entities) {
        this.entities = entities;
    }

    @Async
    @Durable
    @Transactional
    public void send(Receipt receipt) {
        entities.merge(new Entry("mail " + receipt.orderName()));
        System.out.println("MAILED " + receipt.orderName());
    }

    @Scheduled(fixedRate = "1h", initialDelay = "1h")
    public void digest() {}
}
