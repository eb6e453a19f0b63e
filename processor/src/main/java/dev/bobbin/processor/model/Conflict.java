package dev.bobbin.processor.model;

import java.util.List;

/**
 * Types that pass down different values of an annotation for one method, none of which overrides the rest.
 *
 * @param annotation its simple name
 */
public record Conflict(String annotation, List<String> types) {}
