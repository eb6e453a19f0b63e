package dev.bobbin.testing;

import dev.bobbin.runtime.Bobbin;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each JUnit test a fresh {@link TestBobbin}, and fails the test on a failure that nobody handled. The test's
 * constructor, its {@code @BeforeEach} and {@code @AfterEach} methods and the test itself may take the {@code TestBobbin}
 * or its {@link Bobbin} as a parameter, and all get the same one. Needs JUnit 5.12 or later.
 */
public final class BobbinExtension implements ParameterResolver, AfterEachCallback {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(BobbinExtension.class);

    private final List<Bobbin.Customizer> customizers;

    /** For {@code @ExtendWith}. */
    public BobbinExtension() {
        this(List.of());
    }

    private BobbinExtension(List<Bobbin.Customizer> customizers) {
        this.customizers = customizers;
    }

    /** For a static {@code @RegisterExtension} field: each test's Bobbin is built with these customizers. */
    public static BobbinExtension with(Bobbin.Customizer... customizers) {
        return new BobbinExtension(List.of(customizers));
    }

    /** Lets a constructor share the Bobbin of the one test that its instance is for. */
    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == TestBobbin.class || type == Bobbin.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (context.getTestMethod().isEmpty()) {
            throw new ParameterResolutionException(
                    parameter.getDeclaringExecutable().getName()
                            + " serves several tests, but each test has a Bobbin of its own. Take the parameter in a"
                            + " @BeforeEach method or in the test.");
        }
        TestBobbin kit = context.getStore(NAMESPACE)
                .getOrComputeIfAbsent(TestBobbin.class, key -> TestBobbin.create(customizers), TestBobbin.class);
        return parameter.getParameter().getType() == Bobbin.class ? kit.bobbin() : kit;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        TestBobbin kit = context.getStore(NAMESPACE).remove(TestBobbin.class, TestBobbin.class);
        if (kit != null) {
            kit.close();
        }
    }
}
