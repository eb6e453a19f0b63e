package dev.bobbin.runtime.dispatch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the processor's output, so that a later build can tell it from a user's class of the same name. Coverage and
 * lint tools skip classes with an annotation of this name. The JDK's own would need the {@code java.compiler} module.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Generated {
    /** The canonical name of the type that the class was generated from. */
    String value();
}
