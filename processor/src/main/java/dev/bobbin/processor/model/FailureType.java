package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.Set;

/**
 * A class in the {@code on} or {@code except} of an annotation.
 *
 * @param supertypes the class itself and all that it extends
 */
public record FailureType(ClassName name, Set<ClassName> supertypes) {
    /** Whether every failure of this class is also one of the other. */
    public boolean isA(ClassName other) {
        return supertypes.contains(other);
    }
}
