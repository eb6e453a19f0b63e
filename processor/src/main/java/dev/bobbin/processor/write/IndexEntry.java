package dev.bobbin.processor.write;

import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.model.Proxy;
import dev.bobbin.processor.model.Schedule;
import java.util.ArrayList;
import java.util.List;

/**
 * A resource that tells a container what was generated for a type, without a class being loaded or scanned. The Spring
 * Boot starter reads these. Each generated class has its own, so an incremental build need never merge anything.
 *
 * <p>The path is {@code BOBBIN-INF/<binary name of the source>.<kind>}. The first line is the generated class's
 * name. Then come {@code pool <name>} for each pool that it uses, and {@code durable} if it has a durable method.
 */
public record IndexEntry(String path, String text) {
    /** Writes the entry of a checked plan. */
    public static IndexEntry of(Plan plan) {
        List<String> lines = new ArrayList<>(List.of(plan.name().reflectionName()));
        plan.pools().forEach(pool -> lines.add("pool " + pool));
        if (plan.routes().stream().anyMatch(route -> route.durable() != null)) {
            lines.add("durable");
        }
        return new IndexEntry(
                "BOBBIN-INF/" + plan.source().name().reflectionName() + "." + kind(plan),
                String.join("\n", lines) + "\n");
    }

    private static String kind(Plan plan) {
        if (plan instanceof Facade) {
            return "facade";
        } else if (plan instanceof Proxy) {
            return "proxy";
        }
        return plan instanceof Schedule ? "schedule" : "pools";
    }
}
