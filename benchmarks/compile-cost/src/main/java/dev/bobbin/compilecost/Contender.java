package dev.bobbin.compilecost;

import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import javax.annotation.processing.Processor;

/** A way of compiling the services: whose {@code @Async} they bear, and whose processors run. */
enum Contender {
    NONE("No processor", "dev.bobbin.Async", "Service%d.class", ""),
    BOBBIN("Bobbin", "dev.bobbin.Async", "Service%dAsync.class", "dev.bobbin"),
    BOBBIN_AND_DAGGER("Bobbin and Dagger", "dev.bobbin.Async", "Service%dAsync_Factory.class", "dev.bobbin|dagger"),
    MICRONAUT(
            "Micronaut",
            "io.micronaut.scheduling.annotation.Async",
            "$Service%d$Definition$Intercepted.class",
            "io.micronaut");

    final String label;
    final String annotation;

    /** A file that exists only if the service with the given number was really processed. */
    final String proof;

    /** A pattern for the top-level packages of its processors. */
    private final String packages;

    Contender(String label, String annotation, String proof, String packages) {
        this.label = label;
        this.annotation = annotation;
        this.proof = proof;
        this.packages = packages;
    }

    /** All the jars are on one path for everyone, so the processors are chosen by name. */
    List<String> options() {
        String processors = ServiceLoader.load(Processor.class).stream()
                .map(provider -> provider.type().getName())
                .filter(name -> name.matches("(" + packages + ")\\..*"))
                .collect(Collectors.joining(","));
        return this == NONE ? List.of("-proc:none") : List.of("-processor", processors);
    }
}
