package dev.bobbin.processor.model;

/**
 * An annotation that applies to no async or scheduled method.
 *
 * @param name its simple name
 * @param location the type, method or parameter that bears it
 */
public record UnusedAnnotation(String name, Location location) {}
