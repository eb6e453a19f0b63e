package dev.bobbin.processor.check;

import dev.bobbin.processor.model.Location;
import javax.annotation.processing.Messager;
import javax.tools.Diagnostic;

/** A {@link Problem} that was found, ready for the compiler to show. */
public record Finding(Diagnostic.Kind kind, String message, Location location) {
    /** Whether it stands in the way of generating. */
    public boolean isError() {
        return kind == Diagnostic.Kind.ERROR;
    }

    /** Shows it. */
    public void print(Messager messager) {
        messager.printMessage(kind, message, location.element(), location.annotation(), location.value());
    }
}
