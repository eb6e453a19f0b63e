package dev.bobbin.processor.read;

import com.palantir.javapoet.TypeName;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** A method where it is written: in the source type or in one of its supertypes. */
record Declaration(ExecutableElement method, Ancestor owner) {
    String name() {
        return method.getSimpleName().toString();
    }

    boolean is(Modifier modifier) {
        return method.getModifiers().contains(modifier);
    }

    /** The erased parameter types, as a member of the source. */
    List<TypeName> erasure() {
        return erasure(owner.scope());
    }

    List<TypeName> erasure(Map<Element, ScopedType> scope) {
        List<TypeName> erasure = new ArrayList<>();
        for (VariableElement parameter : method.getParameters()) {
            erasure.add(new ScopedType(parameter.asType(), scope).erasure());
        }
        return erasure;
    }

    /** The given annotation, on the method or on a type that passes it on to the method. */
    @Nullable
    Location annotated(String annotation) {
        AnnotationMirror own = Annotations.find(method, annotation);
        if (own != null) {
            return new Location(method, own, null);
        }
        AnnotationMirror shared = Annotations.find(owner.element(), annotation);
        // A type's @Async chooses methods. Its other annotations go with whichever methods are async or scheduled.
        boolean covered = shared != null && (!annotation.equals(Annotations.ASYNC) || takesTypeAnnotation());
        return covered ? new Location(owner.element(), shared, null) : null;
    }

    /**
     * Whether an {@code @Async} on its type covers it. Lombok's methods are left out because whether they exist yet
     * depends on the order of the processors.
     */
    boolean takesTypeAnnotation() {
        return is(Modifier.PUBLIC)
                && !is(Modifier.STATIC)
                && !isRecordAccessor()
                && !Annotations.isGenerated(method)
                && !Signature.OBJECT_METHODS.contains(name() + erasure());
    }

    private boolean isRecordAccessor() {
        return owner.element().getKind() == ElementKind.RECORD
                && method.getParameters().isEmpty()
                && owner.element().getRecordComponents().stream()
                        .anyMatch(component -> component.getSimpleName().contentEquals(method.getSimpleName()));
    }
}
