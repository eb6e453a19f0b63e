/**
 * What each asynchronous or scheduled method asks for, and the state that a Bobbin keeps for it.
 *
 * <p>A facade describes a method with a {@code MethodSpec}, and registers it with its Bobbin's {@code MethodRegistry}:
 *
 * <pre>{@code
 * MethodEntry entry = registry.register(
 *         MethodSpec.of(MethodId.of("com.acme", "Hooks", "deliver", "java.lang.String"), "io")
 *                 .withTimeout(Duration.ofMinutes(5))
 *                 .withRetry(RetrySpec.DEFAULT.withAttempts(5))
 *                 .withLimit(LimitSpec.DEFAULT.withRate("50/s")));
 * }</pre>
 *
 * Facades come and go, but each gets the same entry, which has the spec with settings applied and holds the state.
 * Settings change the values of a spec's parts, but never add or remove a part.
 *
 * <p>Specs are immutable. Each starts from its defaults and changes through {@code with} methods, which apply {@code
 * MethodRules}; the records' constructors check nothing, and are for this package alone.
 */
@NullMarked
package dev.bobbin.runtime.method;

import org.jspecify.annotations.NullMarked;
