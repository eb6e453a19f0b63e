package dev.bobbin.processor.read;

import com.palantir.javapoet.ClassName;
import dev.bobbin.processor.model.OutputKind;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.model.ReferencedTypes;
import dev.bobbin.processor.model.RuntimeTypes;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** One round's view of the compilation. It caches elements, so it must not outlive the round. */
public final class Round {
    private final Elements elements;
    private final Types types;
    private final Map<Optional<ModuleElement>, Source.Libraries> libraries = new HashMap<>();
    private final Map<String, List<ClassName>> announced = new HashMap<>();

    /** Starts a round. */
    public Round(ProcessingEnvironment environment) {
        this.elements = environment.getElementUtils();
        this.types = environment.getTypeUtils();
    }

    /** Whether this is javac's own environment. {@code Trees} rejects any other, such as ECJ's or a wrapper. */
    public static boolean hasSyntaxTrees(ProcessingEnvironment environment) {
        return environment.getClass().getName().startsWith("com.sun.tools.javac.");
    }

    Elements elements() {
        return elements;
    }

    Types types() {
        return types;
    }

    /** Reads the plan of one generated class. */
    public Plan read(TypeElement type, OutputKind kind) {
        return switch (kind) {
            case FACADE -> new FacadeReader(ReadContext.of(this, type)).read();
            case PROXY -> new ProxyReader(ReadContext.of(this, type)).read();
            case SCHEDULE -> ScheduleReader.read(ReadContext.of(this, type));
            case POOLS -> PoolsReader.read(this, type);
        };
    }

    /** The name of the element's module, which is empty outside a named one. */
    public String moduleName(Element element) {
        ModuleElement module = elements.getModuleOf(element);
        return module == null ? "" : module.getQualifiedName().toString();
    }

    /** Finds a type that an earlier round knew by these names. */
    public @Nullable TypeElement find(String moduleName, String canonicalName) {
        return find(elements.getModuleElement(moduleName), canonicalName);
    }

    /** Finds a type if code beside {@code from} can read it. */
    public @Nullable TypeElement find(Element from, ClassName name) {
        return find(elements.getModuleOf(from), name.canonicalName());
    }

    private @Nullable TypeElement find(@Nullable ModuleElement module, String name) {
        // Without a module, getTypeElement searches them all, readable or not.
        TypeElement found = module == null ? elements.getTypeElement(name) : elements.getTypeElement(module, name);
        return found == null || found.asType().getKind() == TypeKind.ERROR ? null : found;
    }

    /** The canonical name of the type that Bobbin generated this one from, if it did. */
    public static @Nullable String generatedFrom(TypeElement type) {
        List<Object> values = Annotations.values(Annotations.find(type, RuntimeTypes.GENERATED.canonicalName()));
        return values.isEmpty() ? null : values.get(0).toString();
    }

    Source.Libraries libraries(TypeElement type) {
        return libraries.computeIfAbsent(
                Optional.ofNullable(elements.getModuleOf(type)),
                unused -> new Source.Libraries(
                        find(type, RuntimeTypes.BOBBIN) != null,
                        find(type, RuntimeTypes.POOL_NAME) != null,
                        find(type, RuntimeTypes.DISABLE_INSTALL_IN_CHECK) != null,
                        !moduleName(type).isEmpty()));
    }

    /** Whether the one type, boxed, is a subtype of the other, boxed. A missing type is a subtype of nothing. */
    boolean isSubtype(TypeMirror one, TypeMirror other) {
        return one.getKind() != TypeKind.ERROR
                && other.getKind() != TypeKind.ERROR
                && types.isSubtype(boxed(one), boxed(other));
    }

    private TypeMirror boxed(TypeMirror type) {
        return type.getKind().isPrimitive()
                ? types.boxedClass(types.getPrimitiveType(type.getKind())).asType()
                : type;
    }

    boolean samePackage(Element one, Element other) {
        return elements.getPackageOf(one)
                .getQualifiedName()
                .contentEquals(elements.getPackageOf(other).getQualifiedName());
    }

    /**
     * Announces a class that this processor is about to write, so that a signature may mention it. Two facades whose
     * methods take each other would otherwise wait for each other for ever.
     */
    public void announce(TypeElement source, OutputKind kind) {
        ClassName name = SourceReader.classNames(source, new TypeCopier(this, source, ReferencedTypes.none()))
                .of(kind);
        announced
                .computeIfAbsent(name.simpleName(), unused -> new ArrayList<>())
                .add(name);
    }

    /** The announced class that an unresolved name can only mean. */
    @Nullable
    ClassName announced(String written) {
        List<ClassName> matches =
                announced.getOrDefault(written.substring(written.lastIndexOf('.') + 1), List.of()).stream()
                        .filter(name -> written.equals(name.simpleName()) || written.equals(name.canonicalName()))
                        .toList();
        return matches.size() == 1 ? matches.get(0) : null;
    }
}
