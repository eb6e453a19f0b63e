package dev.bobbin.signup;

import dev.bobbin.runtime.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Signs three users up. Each line of the log shows its thread, and the user that the MDC has carried there. */
@SpringBootApplication
public class Signup implements ApplicationRunner {
    private final Accounts accounts;
    private final MailerAsync mailer;

    Signup(Accounts accounts, MailerAsync mailer) {
        this.accounts = accounts;
        this.mailer = mailer;
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Signup.class, arguments).close();
    }

    @Override
    public void run(ApplicationArguments arguments) {
        List<CompletableFuture<String>> welcomes =
                Stream.of("ada", "alan", "grace").map(this::signUp).toList();
        Futures.all(welcomes).join().forEach(LoggerFactory.getLogger(Signup.class)::info);
    }

    private CompletableFuture<String> signUp(String user) {
        MDC.put("user", user);
        try {
            return accounts.open(user).thenCompose(mailer::welcome);
        } finally {
            MDC.remove("user");
        }
    }
}
