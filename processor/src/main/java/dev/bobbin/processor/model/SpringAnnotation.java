package dev.bobbin.processor.model;

/**
 * Spring's {@code @Async} or {@code @Scheduled}, where it applies to a method that Bobbin's annotations apply to as well.
 *
 * @param name its simple name
 */
public record SpringAnnotation(String name, Location location) {}
