package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import dagger.internal.codegen.ComponentProcessor;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Both processors in one compilation. */
class DaggerTest {
    private static final String IMPORTS =
            "import dagger.*; import dagger.assisted.*; import dev.bobbin.dagger.*; import javax.inject.*;";

    private static Compiler both() {
        return Javac.with(Sources.WITH_DAGGER, new ComponentProcessor(), new BobbinProcessor());
    }

    private static String[] files(String... sources) {
        return Stream.of(sources).map(source -> IMPORTS + source).toArray(String[]::new);
    }

    @Test
    void daggerWaitsForGeneratedTypesAndModules() {
        Map<String, String> generated = Javac.generate(
                both(),
                files(
                        "@Pool(name = \"db\") @Pool(name = \"DB\") @Pool(name = \"io\", maxThreads = 3) class Pools {}",
                        "class A { @Inject A(Provider<AAsync> self, Lazy<BAsync> b) {} @Async(pool = \"db\") void run() {} }",
                        "class B { @Inject B(AAsync a) {} @Async(pool = \"DB\") void run() {} }",
                        "class Box<T> { @Inject Box() {} @Async T get() { return null; } }",
                        """
                @Singleton @Component(modules = {BobbinModule.class, PoolsModule.class})
                interface App { AAsync a(); BAsync b(); BoxAsync<String> box(); }
                """));

        assertThat(generated).containsKey("p/DaggerApp.java");
    }

    @Test
    void aMisspeltPoolIsAMissingBinding() {
        Compilation compilation = Javac.compile(
                both(),
                files(
                        "class A { @Inject A() {} @Async(pool = \"oi\") void run() {} }",
                        "@Singleton @Component(modules = BobbinModule.class) interface App { AAsync a(); }"));

        assertThat(compilation)
                .hadErrorContainingMatch(
                        "MissingBinding.*PoolName\\(\"oi\"\\) dev.bobbin.pool.ThreadPool cannot be provided");
    }

    @Test
    void anOverrideBindsNoKeyAndTwoDefinitionsBindOneTwice() {
        Compilation compilation = Javac.compile(
                both(),
                files(
                        "@Pool(name = \"twice\") @Pool(name = \"never\", override = true) class One {}",
                        "@Pool(name = \"twice\") class Two {}",
                        "class A { @Inject A() {} @Async(pool = \"twice\") void a() {} @Async(pool = \"never\") void b() {} }",
                        """
                @Singleton @Component(modules = {BobbinModule.class, OneModule.class, TwoModule.class})
                interface App { AAsync a(); }
                """));

        assertThat(compilation).hadErrorContainingMatch("\"twice\".*ThreadPool is bound multiple times");
        assertThat(compilation)
                .hadErrorContainingMatch(
                        "\"never\".*ThreadPool cannot be provided without an @Provides-annotated method");
    }

    @Test
    void jakartasAnnotationsWorkInAComponentThatHasBothSingletons() {
        Map<String, String> generated = Javac.generate(
                both(),
                files(
                        "@jakarta.inject.Singleton class A { @jakarta.inject.Inject A() {} @Scheduled(fixedRate = \"1s\") void run() {} }",
                        "@jakarta.inject.Singleton @Singleton @Component(modules = BobbinModule.class) interface App { ASchedule a(); }"));

        assertThat(generated.get("p/ASchedule.java")).contains("import jakarta.inject.Singleton;");
    }

    @Test
    void injectingOnesOwnFacadeSaysToUseAProvider() {
        Javac.assertErrors(
                files(
                        """
                class A {
                  @Inject A(
                      AAsync self) {} // error: Use Provider<AAsync> instead
                  @Async void run() {}
                }
                """,
                        """
                @Singleton class B {
                  @Inject p.BSchedule schedule; // error: Use Provider<BSchedule> instead
                  @Inject B() {}
                  @Scheduled(cron = "@daily") void run() {}
                }
                """,
                        "class Qualified { @Inject Qualified(@Named(\"other\") QualifiedAsync other) {} @Async void run() {} }"));
    }

    @Test
    void anUnscopedInjectableClassWithAScheduleIsWarnedAbout() {
        Compilation compilation = Javac.compile(
                Javac.strict().withOptions(),
                files(
                        "class A { @Inject A() {} @Scheduled(fixedRate = \"1s\") void run() {} }",
                        "class NotInjectable { @Scheduled(fixedRate = \"1s\") void run() {} }"));

        assertThat(compilation).succeeded();
        assertThat(compilation).hadWarningCount(1);
        assertThat(compilation).hadWarningContaining("A has @Scheduled methods but no scope");
    }

    @Test
    void aScheduleTakesItsSourcesScopeAndAFacadeDoesNot() {
        Map<String, String> generated = Javac.generate(files(
                "@Scope @interface Tenant {}",
                "@Tenant class A { @Inject A() {} @Async @Scheduled(fixedRate = \"1s\") void run() {} }"));

        assertThat(generated.get("p/ASchedule.java")).contains("@Tenant");
        assertThat(generated.get("p/AAsync.java")).doesNotContain("@Tenant");
    }

    @Test
    void whatIsGeneratedForAnAssistedClassIsAssistedToo() {
        Map<String, String> generated = Javac.generate(
                both(),
                files(
                        """
                @AsyncProxy class A implements Runnable {
                  @AssistedFactory interface Factory { A create(String id); }
                  @AssistedInject A(@Assisted String id) {}
                  @Async @Scheduled(fixedRate = "1s") public void run() {}
                }
                """,
                        "class Box<T> { @AssistedInject Box(@Assisted T content) {} @Async T get() { return null; } }",
                        "class Factory { @AssistedInject Factory(@Assisted int n) {} @Async void make() {} }",
                        "class User { @Inject User(AAsync.Factory facades) {} }",
                        """
                @Singleton @Component(modules = BobbinModule.class)
                interface App {
                  A.Factory a(); User user(); AProxy.Factory proxies(); ASchedule.Factory schedules();
                  BoxAsync.Factory<String> boxes(); FactoryAsync.Factory factories();
                }
                """));

        assertThat(generated).containsKey("p/DaggerApp.java");
    }

    @Test
    void injectingAnAssistedFacadeItselfSaysToInjectItsFactory() {
        Compilation compilation = Javac.compile(
                both(),
                files(
                        "class A { @AssistedInject A(@Assisted int n) {} @Async void run() {} }",
                        "class User { @Inject User(AAsync a) {} }"));

        assertThat(compilation).hadErrorContaining("does not support injecting @AssistedInject type, p.AAsync");
    }
}
