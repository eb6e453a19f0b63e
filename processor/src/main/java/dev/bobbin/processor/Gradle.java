package dev.bobbin.processor;

import dev.bobbin.processor.read.ForeignConstants;
import java.lang.reflect.Field;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * What Gradle's incremental compilation needs of this processor.
 *
 * <p>When a constant changes, Gradle compiles the classes that use it but not those that depend on them, as if the
 * constant were no part of their interface. One in an annotation is: the facades of subtypes and Dagger's components
 * would keep the old pool. A generated file that has no originating element makes Gradle compile the whole source set,
 * so a type that uses such a constant names none.
 */
final class Gradle {
    private Gradle() {}

    /** The compiler's own environment, if Gradle has wrapped it and it can be had, and otherwise the given one. */
    static ProcessingEnvironment unwrap(ProcessingEnvironment environment) {
        if (!isGradles(environment)) {
            return environment;
        }
        try {
            Field delegate = environment.getClass().getDeclaredField("delegate");
            delegate.setAccessible(true);
            return (ProcessingEnvironment) delegate.get(environment);
        } catch (ReflectiveOperationException e) {
            return environment; // Every type then counts as using a constant, which is slow but right.
        }
    }

    /** The originating elements of what is generated from the type. */
    static Element[] origins(ProcessingEnvironment environment, TypeElement type) {
        return isGradles(environment) && ForeignConstants.mayAffect(type, unwrap(environment))
                ? new Element[0]
                : new Element[] {type};
    }

    private static boolean isGradles(ProcessingEnvironment environment) {
        return environment.getClass().getName().startsWith("org.gradle.");
    }
}
