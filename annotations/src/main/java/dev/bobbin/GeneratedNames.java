package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Renames the classes that are generated for a type, as when its package already has an {@code InvoicesAsync}. Each
 * member is a simple name, and the class stays in the type's package. Empty means the usual name.
 *
 * <p>A subtype does not inherit this, and the names of tasks, settings and stored calls do not change.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface GeneratedNames {
    /** The name in place of {@code XAsync}. */
    String facade() default "";

    /** The name in place of {@code XProxy}. */
    String proxy() default "";

    /** The name in place of {@code XSchedule}. */
    String schedule() default "";

    /** The name in place of {@code XCustomizer}. */
    String customizer() default "";

    /** The name in place of {@code XModule}. */
    String module() default "";
}
