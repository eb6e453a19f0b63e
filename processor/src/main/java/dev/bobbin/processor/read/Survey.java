package dev.bobbin.processor.read;

import dev.bobbin.processor.model.Product;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * Decides, cheaply, what each type of a compilation needs generated. Every type is looked at, because a subclass that
 * only inherits its async methods has no annotation by which the compiler could report it.
 */
public final class Survey {
    private final Map<TypeElement, Set<Product>> passedDown = new HashMap<>();

    /** The products that the type's own annotations ask for. Any obstacle to one of these is an error. */
    public static Set<Product> requested(TypeElement type) {
        Set<Product> products = fromMethods(type);
        if (Annotations.has(type, Annotations.ASYNC_PROXY)) {
            products.add(Product.PROXY);
        }
        if (Annotations.has(type, Annotations.POOL) || Annotations.has(type, Annotations.POOL_LIST)) {
            products.add(Product.POOLS);
        }
        return products;
    }

    /** The products that the type may have through its supertypes. One that is still missing may bring any. */
    public Set<Product> inherited(TypeElement type) {
        return Annotations.isGenerated(type) ? Set.of() : fromSupertypes(type);
    }

    private Set<Product> fromSupertypes(TypeElement type) {
        Set<Product> products = EnumSet.noneOf(Product.class);
        for (TypeMirror supertype : Ancestor.supertypes(type)) {
            if (supertype.getKind() == TypeKind.DECLARED) {
                products.addAll(passedDownBy((TypeElement) ((DeclaredType) supertype).asElement()));
            } else {
                products.addAll(Set.of(Product.FACADE, Product.SCHEDULE));
            }
        }
        return products;
    }

    private Set<Product> passedDownBy(TypeElement type) {
        Set<Product> products = passedDown.get(type);
        if (products == null) {
            products = EnumSet.noneOf(Product.class);
            passedDown.put(type, products); // First, so that cyclic inheritance, which ECJ lets through, ends.
            if (!type.getQualifiedName().toString().startsWith("java.")) {
                products.addAll(fromMethods(type));
                products.addAll(fromSupertypes(type));
            }
        }
        return products;
    }

    private static Set<Product> fromMethods(TypeElement type) {
        Set<Product> products = EnumSet.noneOf(Product.class);
        if (Annotations.has(type, Annotations.ASYNC)
                || !FacadeReader.declaredKeys(type).isEmpty()) {
            products.add(Product.FACADE);
        }
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (Annotations.has(method, Annotations.ASYNC)) {
                products.add(Product.FACADE);
            }
            if (Annotations.has(method, Annotations.SCHEDULED)) {
                products.add(Product.SCHEDULE);
            }
        }
        return products;
    }
}
