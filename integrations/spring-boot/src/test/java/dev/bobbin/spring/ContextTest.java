package dev.bobbin.spring;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.bobbin.spring.SpringAsyncTest.Work;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

/** What follows a call by default. */
class ContextTest extends Applications {
    private final ObservationRegistry registry = ObservationRegistry.create();

    private String describe() {
        var user = SecurityContextHolder.getContext().getAuthentication();
        Observation observation = registry.getCurrentObservation();
        return MDC.get("request") + " " + (user == null ? null : user.getName()) + " "
                + (observation == null ? null : observation.getContext().getName());
    }

    @AfterEach
    void clear() {
        MDC.clear();
        SecurityContextHolder.clearContext();
    }

    @Test
    void theMdcTheObservationAndTheUserFollowACallAndNoOther() throws Exception {
        registry.observationConfig().observationHandler(any -> true);
        start(Work.class, "bobbin.pool.io.max-threads=1");
        Work work = bean(Work.class);
        bobbin().pool("io").pause();
        MDC.put("request", "r1");
        SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("ada", ""));

        CompletableFuture<String> within = Observation.createNotStarted("checkout", registry)
                .observeChecked(() -> work.call(() -> completedFuture(describe())));
        // As a logout does.
        SecurityContextHolder.getContext().setAuthentication(null);
        MDC.clear();
        CompletableFuture<String> after = work.call(() -> completedFuture(describe()));
        bobbin().pool("io").resume();

        assertThat(within.join()).isEqualTo("r1 ada checkout");
        assertThat(after.join()).isEqualTo("null null null");
    }

    @Test
    void whatATaskLeavesBehindDoesNotReachTheNext() throws Exception {
        start(Work.class, "bobbin.pool.io.max-threads=1");

        bean(Work.class).run(() -> {
            MDC.put("request", "left");
            SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("left", ""));
        });

        assertThat(bean(Work.class).call(() -> completedFuture(describe())).join())
                .isEqualTo("null null null");
    }

    @Test
    void aCallerThatRunsTheTaskItselfKeepsItsOwnContext() throws Exception {
        start(
                Work.class,
                "bobbin.pool.io.max-threads=1",
                "bobbin.pool.io.queue-capacity=1",
                "bobbin.pool.io.policy=caller-runs");
        Work work = bean(Work.class);
        bobbin().pool("io").pause();
        work.where();
        work.where();
        MDC.put("request", "mine");
        SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("ada", ""));

        CompletableFuture<String> seen = work.call(() -> {
            String inside = thread() + " " + describe();
            MDC.put("request", "changed");
            return completedFuture(inside);
        });

        assertThat(seen.join()).isEqualTo(thread() + " mine ada null");
        assertThat(describe()).isEqualTo("mine ada null");
    }
}
