package dev.bobbin.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Set;

/**
 * What was found for the {@code recover} of a {@code @Retry}.
 *
 * @param matches the methods of that name that take the same parameters and a cause. There must be exactly one
 * @param methodNames the names of all the type's methods
 * @param result what the retried method gives, directly or in a future; {@code Void} if nothing
 */
public record Recovery(List<Match> matches, Set<String> methodNames, TypeName result) {
    /**
     * A method whose parameters fit.
     *
     * @param resultFits whether its result can stand for the retried method's
     */
    public record Match(Signature signature, ReturnKind returns, boolean resultFits) {}
}
