package shop;

import dev.bobbin.runtime.Bobbin;
import jakarta.persistence.EntityManager;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.slf4j.MDC;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class Api {
    private final EntityManager entities;
    private final Ledger ledger;
    private final MailerAsync mailer;
    private final Bobbin bobbin;

    Api(EntityManager entities, Ledger ledger, MailerAsync mailer, Bobbin bobbin) {
        this.entities = entities;
        this.ledger = ledger;
        this.mailer = mailer;
        this.bobbin = bobbin;
    }

    @GetMapping("/async")
    public CompletableFuture<String> async() {
        try (var unused = MDC.putCloseable("request", "r1")) {
            return ledger.describe();
        }
    }

    @GetMapping("/callable")
    public Callable<String> callable() {
        return () -> Thread.currentThread().getName();
    }

    @PostMapping("/orders/{name}")
    @Transactional
    public void order(@PathVariable String name) {
        entities.persist(new Entry("order " + name));
        mailer.send(new Mailer.Receipt(name, Instant.now()));
        if (name.equals("bad")) {
            throw new IllegalStateException("Out of stock.");
        }
    }

    /** Leaves calls waiting until the drain resumes their pool. */
    @PostMapping("/backlog/{calls}")
    public void backlog(@PathVariable int calls) {
        bobbin.pool("ledger").pause();
        for (int i = 0; i < calls; i++) {
            ledger.post("backlog " + i);
        }
    }

    /** Stays in its transaction until the test writes to standard input. */
    @PostMapping("/slow")
    @Transactional
    public String slow() throws IOException {
        entities.persist(new Entry("slow"));
        System.out.println("HOLDING");
        System.in.read();
        ledger.post("after the signal");
        mailer.send(new Mailer.Receipt("slow", Instant.now()));
        return "closing " + bobbin.isClosing();
    }

    /** The threads of Bobbin's that hold another class loader than this start's. */
    @GetMapping("/stale")
    public List<String> stale() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("bobbin-"))
                .filter(thread -> thread.getContextClassLoader() != null
                        && thread.getContextClassLoader().getClass()
                                == getClass().getClassLoader().getClass()
                        && thread.getContextClassLoader() != getClass().getClassLoader())
                .map(Thread::getName)
                .toList();
    }
}
