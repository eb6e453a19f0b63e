package dev.bobbin.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.OutputKind;
import dev.bobbin.processor.model.Proxy;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Reads the interfaces of an {@code @AsyncProxy} class, and pairs their methods with the facade's. */
final class ProxyReader {
    private final ReadContext context;
    private final TypeElement type;
    private final Members members;

    ProxyReader(ReadContext context) {
        this.context = context;
        this.type = context.source().element();
        this.members = context.members();
    }

    Proxy read() {
        Facade facade = new FacadeReader(ReadContext.of(context.round(), type)).read();
        context.references().unresolved().addAll(facade.references().unresolved());
        context.references().warnings().addAll(facade.references().warnings());
        Map<String, AsyncMethod> async = new HashMap<>();
        facade.methods().forEach(method -> async.put(method.signature().descriptor(), method));

        Map<TypeElement, Ancestor> interfaces = new LinkedHashMap<>();
        members.hierarchy().stream()
                .filter(ancestor -> !ancestor.isInterface())
                .forEach(ancestor -> collectInterfaces(ancestor, interfaces));
        Set<TypeElement> implemented = new HashSet<>();
        interfaces.values().forEach(one -> one.hierarchy().forEach(ancestor -> implemented.add(ancestor.element())));
        if (implemented.stream().anyMatch(one -> one.getQualifiedName().contentEquals("java.io.Serializable"))) {
            context.references().warnings().add("serial");
        }
        if (implemented.stream().anyMatch(one -> one.getQualifiedName().contentEquals("java.lang.AutoCloseable"))) {
            context.references().warnings().add("try");
        }

        Predicate<Declaration> inInterfaces =
                one -> implemented.contains(one.owner().element());
        List<Proxy.Method> methods = new ArrayList<>();
        for (List<Declaration> method : members.with(inInterfaces)) {
            methods.add(read(
                    method, members.nearest(method.stream().filter(inInterfaces).toList()), async));
        }
        List<TypeName> supertypes = interfaces.values().stream().map(this::name).toList();
        Set<String> memberTypes = implemented.stream()
                .flatMap(one -> ElementFilter.typesIn(one.getEnclosedElements()).stream())
                .map(member -> member.getSimpleName().toString())
                .collect(Collectors.toSet());
        return new Proxy(
                context.source(),
                context.references(),
                new Location(type, Annotations.find(type, Annotations.ASYNC_PROXY), null),
                facade,
                supertypes,
                sealedWithAsync(),
                memberTypes,
                memberTypes.stream().filter(this::shadowsPackageMember).sorted().toList(),
                methods);
    }

    private List<String> sealedWithAsync() {
        return new RoutedMethods(context)
                .async().stream()
                        .flatMap(List::stream)
                        .map(Declaration::owner)
                        .filter(owner -> owner.isInterface() && isSealed(owner))
                        .map(owner -> owner.element().getSimpleName().toString())
                        .distinct()
                        .toList();
    }

    private static boolean isSealed(Ancestor type) {
        return type.element().getModifiers().contains(Modifier.SEALED);
    }

    private boolean shadowsPackageMember(String simpleName) {
        Source source = context.source();
        ClassName packageMember = ClassName.get(source.name().packageName(), simpleName);
        return packageMember.equals(source.generated().of(OutputKind.FACADE))
                || packageMember.equals(source.generated().of(OutputKind.PROXY))
                || (context.references().names().contains(simpleName)
                        && context.round().find(type, packageMember) != null);
    }

    /**
     * An interface that is sealed, or cannot be named from here as a library's internal one, is replaced by those that it
     * extends.
     */
    private void collectInterfaces(Ancestor below, Map<TypeElement, Ancestor> interfaces) {
        for (Ancestor parent : below.parents()) {
            if (parent.isInterface() && !isSealed(parent) && context.copier().canName(parent.element())) {
                interfaces.putIfAbsent(parent.element(), parent);
            } else if (parent.isInterface()) {
                collectInterfaces(parent, interfaces);
            }
        }
    }

    private TypeName name(Ancestor implemented) {
        ScopedType written = implemented.written();
        return context.copier()
                .copy(implemented.raw() ? written.with(context.round().types().erasure(written.mirror())) : written);
    }

    private Proxy.Method read(
            List<Declaration> method, List<Declaration> inInterfaces, Map<String, AsyncMethod> async) {
        Declaration effective = members.effective(inInterfaces);
        SignatureReader reader = context.signature(effective);
        for (Declaration declaration : method) {
            context.copier().noteDeprecation(declaration.method());
            context.copier().noteSuppressions(declaration.method());
        }
        Signature signature = reader.read();
        AsyncMethod served = async.get(signature.descriptor());
        Set<TypeName> thrown = new LinkedHashSet<>();
        for (Declaration declaration : served == null ? inInterfaces : List.<Declaration>of()) {
            SignatureReader thrower = declaration.equals(effective) ? reader : context.signature(declaration);
            for (TypeMirror declared : declaration.method().getThrownTypes()) {
                // Another declaration's own variable has no name here, and its counterpart is listed already.
                boolean foreign = !declaration.equals(effective)
                        && !declaration.method().getTypeParameters().isEmpty()
                        && declared.getKind() == TypeKind.TYPEVAR;
                if (!foreign && members.allAllow(inInterfaces, declaration, declared)) {
                    thrown.add(thrower.copier().copy(thrower.scoped(declared)));
                }
            }
        }
        return new Proxy.Method(signature, reader.copier().copy(reader.returnType()), List.copyOf(thrown), served);
    }
}
