package dev.bobbin.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.bobbin.processor.model.AsyncMethod;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Product;
import dev.bobbin.processor.model.Proxy;
import dev.bobbin.processor.model.Signature;
import dev.bobbin.processor.model.Site;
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
    private final Reading reading;
    private final TypeElement type;
    private final Members members;

    ProxyReader(Reading reading) {
        this.reading = reading;
        this.type = reading.source().element();
        this.members = reading.members();
    }

    Proxy read() {
        Facade facade = new FacadeReader(Reading.of(reading.round(), type)).read();
        reading.mentions().unresolved().addAll(facade.mentions().unresolved());
        reading.mentions().warnings().addAll(facade.mentions().warnings());
        Map<String, AsyncMethod> async = new HashMap<>();
        facade.methods().forEach(method -> async.put(method.signature().descriptor(), method));

        Map<TypeElement, Ancestor> interfaces = new LinkedHashMap<>();
        members.lineage().stream()
                .filter(ancestor -> !ancestor.isInterface())
                .forEach(ancestor -> collectInterfaces(ancestor, interfaces));
        Set<TypeElement> implemented = new HashSet<>();
        interfaces.values().forEach(one -> one.lineage().forEach(ancestor -> implemented.add(ancestor.element())));
        if (implemented.stream().anyMatch(one -> one.getQualifiedName().contentEquals("java.io.Serializable"))) {
            reading.mentions().warnings().add("serial");
        }

        Predicate<Declaration> promised =
                one -> implemented.contains(one.owner().element());
        List<Proxy.Method> methods = new ArrayList<>();
        for (List<Declaration> method : members.with(promised)) {
            methods.add(read(
                    method, members.nearest(method.stream().filter(promised).toList()), async));
        }
        List<TypeName> supertypes = interfaces.values().stream().map(this::name).toList();
        Set<String> memberTypes = implemented.stream()
                .flatMap(one -> ElementFilter.typesIn(one.getEnclosedElements()).stream())
                .map(member -> member.getSimpleName().toString())
                .collect(Collectors.toSet());
        return new Proxy(
                reading.source(),
                reading.mentions(),
                new Site(type, Annotations.find(type, Annotations.ASYNC_PROXY), null),
                facade,
                supertypes,
                interfaces.keySet().stream()
                        .filter(one -> one.getModifiers().contains(Modifier.SEALED))
                        .map(one -> one.getSimpleName().toString())
                        .toList(),
                memberTypes,
                memberTypes.stream().filter(this::namesNeighbour).sorted().toList(),
                methods);
    }

    private boolean namesNeighbour(String simpleName) {
        ClassName source = reading.source().name();
        ClassName neighbour = ClassName.get(source.packageName(), simpleName);
        return neighbour.equals(Product.FACADE.nameFor(source))
                || neighbour.equals(Product.PROXY.nameFor(source))
                || (reading.mentions().names().contains(simpleName)
                        && reading.round().find(type, neighbour) != null);
    }

    /** An interface that cannot be named from here, such as a library's internal one, gives way to those it extends. */
    private void collectInterfaces(Ancestor below, Map<TypeElement, Ancestor> interfaces) {
        for (Ancestor parent : below.parents()) {
            if (parent.isInterface() && reading.copier().canName(parent.element())) {
                interfaces.putIfAbsent(parent.element(), parent);
            } else if (parent.isInterface()) {
                collectInterfaces(parent, interfaces);
            }
        }
    }

    private TypeName name(Ancestor implemented) {
        ScopedType written = implemented.written();
        return reading.copier()
                .copy(implemented.raw() ? written.with(reading.round().types().erasure(written.mirror())) : written);
    }

    private Proxy.Method read(List<Declaration> method, List<Declaration> promised, Map<String, AsyncMethod> async) {
        Declaration effective = members.effective(promised);
        SignatureReader reader = reading.signature(effective);
        for (Declaration declaration : method) {
            reading.copier().noteDeprecation(declaration.method());
            reading.copier().noteSuppressions(declaration.method());
        }
        Signature signature = reader.read();
        AsyncMethod served = async.get(signature.descriptor());
        Set<TypeName> thrown = new LinkedHashSet<>();
        for (Declaration declaration : served == null ? promised : List.<Declaration>of()) {
            SignatureReader thrower = declaration.equals(effective) ? reader : reading.signature(declaration);
            for (TypeMirror declared : declaration.method().getThrownTypes()) {
                // Another declaration's own variable has no name here, and its counterpart is listed already.
                boolean foreign = !declaration.equals(effective)
                        && !declaration.method().getTypeParameters().isEmpty()
                        && declared.getKind() == TypeKind.TYPEVAR;
                if (!foreign && members.allAllow(promised, declaration, declared)) {
                    thrown.add(thrower.copier().copy(thrower.scoped(declared)));
                }
            }
        }
        return new Proxy.Method(signature, reader.copier().copy(reader.returnType()), List.copyOf(thrown), served);
    }
}
