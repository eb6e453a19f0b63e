package dev.bobbin.processor.model;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/**
 * A user's type, as code beside it sees it.
 *
 * @param type the type with its variables as arguments
 * @param variables those of the type and of the instances that enclose it
 * @param nullness {@code @NullMarked} or {@code @NullUnmarked}, if the type or one around it has either
 * @param injectable whether it has an {@code @Inject} constructor
 * @param assisted whether Dagger is in use and will not inject it, because its constructor is {@code @AssistedInject}
 * @param injected the fields and parameters through which it is injected
 */
public record Source(
        TypeElement element,
        ClassName name,
        ClassNames generated,
        TypeName type,
        List<TypeVariableName> variables,
        boolean isPublic,
        List<AnnotationSpec> nullness,
        boolean injectable,
        boolean assisted,
        List<VariableElement> injected,
        Libraries libraries) {

    /** What the source's module can read. */
    public record Libraries(boolean runtime, boolean dagger, boolean hilt, boolean namedModule) {}

    /** The name without the package, for messages and task names. */
    public String label() {
        return String.join(".", name.simpleNames());
    }

    /** The given generated class, with this source's variables as its arguments. */
    public TypeName parameterize(ClassName generated) {
        return variables.isEmpty()
                ? generated
                : ParameterizedTypeName.get(generated, variables.toArray(TypeName[]::new));
    }
}
