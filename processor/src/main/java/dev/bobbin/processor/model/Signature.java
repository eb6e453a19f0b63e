package dev.bobbin.processor.model;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/**
 * A method as a member of the source type, with inherited type variables substituted.
 *
 * @param location the method if the source declares it, and otherwise the source
 * @param label such as {@code Invoices.render()}, for messages
 * @param callable whether a class in the source's package has access to it
 * @param typeArguments what a call passes for the method's own type parameters
 * @param erasure the erased parameter types as a member of the source
 * @param declaredErasure the erased parameter types as declared, for Javadoc links
 * @param annotations {@code @Deprecated} and {@code @SafeVarargs}, where they apply
 */
public record Signature(
        Location location,
        String label,
        String name,
        Set<Modifier> modifiers,
        boolean callable,
        List<TypeVariableName> variables,
        List<TypeName> typeArguments,
        List<ParameterSpec> parameters,
        boolean varargs,
        List<TypeName> erasure,
        List<TypeName> declaredErasure,
        List<AnnotationSpec> annotations) {

    /** The descriptors of the methods of {@code Object} that a class can override. */
    public static final Set<String> OBJECT_METHODS =
            Set.of("toString[]", "hashCode[]", "equals[java.lang.Object]", "clone[]", "finalize[]");

    /** The name and erased parameters, which no two methods of a class may share. */
    public String descriptor() {
        return name + erasure;
    }

    /** Whether it is a {@code suspend} function of Kotlin, which takes its caller's continuation last. */
    public boolean suspends() {
        return !erasure.isEmpty() && erasure.get(erasure.size() - 1).equals(RuntimeTypes.CONTINUATION);
    }

    /** This method with one other parameter in place of its own. */
    public Signature taking(ParameterSpec parameter, TypeName erased) {
        return new Signature(
                location,
                label,
                name,
                modifiers,
                callable,
                variables,
                typeArguments,
                List.of(parameter),
                false,
                List.of(erased),
                declaredErasure,
                annotations);
    }

    /** Whether a type is free of type arguments and variables, so that erasure leaves it whole. */
    public static boolean isPlain(TypeName type) {
        return type instanceof ArrayTypeName array
                ? isPlain(array.componentType())
                : !(type instanceof ParameterizedTypeName || type instanceof TypeVariableName);
    }
}
