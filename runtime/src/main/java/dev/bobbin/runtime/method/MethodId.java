package dev.bobbin.runtime.method;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells one method from all others, and stays the same from one run of a program to the next.
 *
 * @param type the canonical name of the type that the facade is for
 * @param name the method's name
 * @param parameterTypes the canonical names of the parameters' erasures
 * @param displayName the name in failures and meters, without package or parameters: {@code Invoices.render}
 */
public record MethodId(String type, String name, List<String> parameterTypes, String displayName) {
    /**
     * Returns a method's identity.
     *
     * @param packageName empty for the unnamed package
     * @param type the type's name within its package: {@code Invoices}, or {@code Billing.Invoices} if it is nested
     */
    public static MethodId of(String packageName, String type, String name, String... parameterTypes) {
        String canonical = packageName.isEmpty() ? type : packageName + "." + type;
        return new MethodId(canonical, name, List.of(parameterTypes), type + "." + name);
    }

    // A record's own equals and hashCode would start the method-handle machinery, which slows start-up.

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MethodId id
                && type.equals(id.type)
                && name.equals(id.name)
                && parameterTypes.equals(id.parameterTypes);
    }

    @Override
    public int hashCode() {
        return (type.hashCode() * 31 + name.hashCode()) * 31 + parameterTypes.hashCode();
    }

    /** Returns the whole identity, as in {@code com.acme.Invoices.render(long,java.lang.String)}. */
    @Override
    public String toString() {
        return type + "." + name + "(" + String.join(",", parameterTypes) + ")";
    }
}
