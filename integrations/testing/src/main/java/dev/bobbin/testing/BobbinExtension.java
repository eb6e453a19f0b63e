package dev.bobbin.testing;

import dev.bobbin.runtime.Bobbin;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each JUnit test a fresh {@link TestBobbin}, and fails the test on a failure that nobody handled. The test's
 * constructor, its {@code @BeforeEach} and {@code @AfterEach} methods and the test itself may take the {@code TestBobbin}
 * or its {@link Bobbin} as a parameter, and all get the same one. Needs JUnit 5.12 or later.
 *
 * <p>If several of these extensions apply to a test, as in a {@code @Nested} class, it still has one Bobbin, built with
 * the customizers of them all: the outer class's first.
 */
public final class BobbinExtension
        implements BeforeAllCallback, BeforeEachCallback, ParameterResolver, AfterEachCallback {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(BobbinExtension.class);

    private final List<Bobbin.Customizer> customizers;

    /** The extensions that apply in a context, outermost first. A context inherits its parent's. */
    private record Applying(List<BobbinExtension> extensions) {}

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

    /** An outer class's constructor is served without the extensions of a nested class, so those have to be known by then. */
    @Override
    public void beforeAll(ExtensionContext context) {
        applyTo(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        applyTo(context);
    }

    /** JUnit rejects a parameter that two extensions offer, so the outermost answers for all. */
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return (type == TestBobbin.class || type == Bobbin.class)
                && applyTo(context).get(0) == this;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (servesSeveralTests(context)) {
            throw new ParameterResolutionException(
                    parameter.getDeclaringExecutable().getName()
                            + " serves several tests, but each test has a Bobbin of its own. Take the parameter in a"
                            + " @BeforeEach method or in the test.");
        }
        List<Bobbin.Customizer> all = applyTo(context).stream()
                .flatMap(extension -> extension.customizers.stream())
                .toList();
        TestBobbin kit = context.getStore(NAMESPACE)
                .getOrComputeIfAbsent(TestBobbin.class, key -> TestBobbin.create(all), TestBobbin.class);
        return parameter.getParameter().getType() == Bobbin.class ? kit.bobbin() : kit;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        TestBobbin kit = context.getStore(NAMESPACE).remove(TestBobbin.class, TestBobbin.class);
        if (kit != null) {
            kit.close();
        }
    }

    /** Adds this extension to those that apply, and returns them all. */
    private List<BobbinExtension> applyTo(ExtensionContext context) {
        ExtensionContext.Store store = context.getStore(NAMESPACE);
        List<BobbinExtension> known = store.getOrDefault(Applying.class, Applying.class, new Applying(List.of()))
                .extensions();
        if (known.contains(this)) {
            return known;
        }
        if (!customizers.isEmpty() && store.get(TestBobbin.class) != null) {
            throw new ExtensionConfigurationException("A constructor took this test's Bobbin before"
                    + " BobbinExtension.with(...) could customize it. Make the @RegisterExtension field static.");
        }
        List<BobbinExtension> all =
                Stream.concat(known.stream(), Stream.of(this)).toList();
        store.put(Applying.class, new Applying(all));
        return all;
    }

    /** The context of a parameterized or repeated test as a whole has a test method too, and only its id tells it apart. */
    private static boolean servesSeveralTests(ExtensionContext context) {
        String id = context.getUniqueId();
        return context.getTestMethod().isEmpty() || id.startsWith("[test-template:", id.lastIndexOf('['));
    }
}
