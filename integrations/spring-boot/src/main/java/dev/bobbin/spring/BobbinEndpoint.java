package dev.bobbin.spring;

import dev.bobbin.runtime.Bobbin;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;

/** Actuator's {@code bobbin} endpoint. It only reads, unless {@code management.endpoint.bobbin.access} allows more. */
@Endpoint(id = "bobbin", defaultAccess = Access.READ_ONLY)
public final class BobbinEndpoint {
    private final Bobbin bobbin;

    BobbinEndpoint(Bobbin bobbin) {
        this.bobbin = bobbin;
    }

    /** Returns {@link Bobbin#snapshot()}. */
    @ReadOperation
    public Map<String, Object> snapshot() {
        return bobbin.snapshot().toMap();
    }

    /** Cancels the call that has this id in a snapshot, and says whether there was one to cancel. */
    @DeleteOperation
    public Map<String, Boolean> cancel(@Selector String id) {
        return Map.of("cancelled", bobbin.cancel(id));
    }
}
