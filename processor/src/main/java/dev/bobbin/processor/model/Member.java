package dev.bobbin.processor.model;

/**
 * One member of one use of an annotation.
 *
 * @param value what was written, or else the member's default
 * @param location where it was written, or else the annotation
 */
public record Member<T>(String name, T value, boolean written, Location location) {
    /** Whether it was written, as something other than empty text. */
    public boolean isSet() {
        return written && !value.equals("");
    }
}
