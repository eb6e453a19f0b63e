package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.runtime.dispatch.FutureCall;
import dev.bobbin.runtime.dispatch.StageCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles the awkward but legal code under {@code resources/legal} without a warning. Its {@code use} methods pin the
 * types of the facades' methods; the tests here pin what a compiler cannot.
 */
class LegalJavaTest {
    private static Map<String, String> generated;

    @BeforeAll
    static void compileWithoutWarnings() throws IOException {
        generated = Javac.generated(Javac.strict().compile(Sources.load("legal")));
    }

    private static String text(String name) {
        assertThat(generated).containsKey(name + ".java");
        return Javac.flat(generated.get(name + ".java"));
    }

    @Test
    void typeUseAnnotationsAreCarriedOver() {
        String facade = text("types/AnnotatedAsync");

        assertThat(facade).contains("@NullMarked");
        assertThat(facade).contains("class AnnotatedAsync<T extends @Nullable Object>");
        assertThat(facade).contains("public CompletableFuture<@Nullable String> result(@Nullable String parameter)");
        assertThat(facade).contains("public CompletableFuture<@Nullable String> stage()");
        assertThat(facade)
                .contains(
                        "arguments(List<@Nullable T> list, Map. @Nullable Entry<String, ? extends @Nullable Number> entry)");
        assertThat(facade)
                .contains("arrays(@Nullable String[] elements, String @Nullable [] array, @Nullable Object... rest)");
        assertThat(facade).contains("declared(@Annotated.CheckForNull String value)");
    }

    @Test
    void typeUseAnnotationsSurviveSubstitutionOnce() {
        assertThat(text("types/Annotated_SubAsync"))
                .contains("CompletableFuture<@Nullable Integer> inherited(@Nullable Integer value)");
    }

    @Test
    void aTypesAnnotationCoversOnlyThePublicInstanceMethodsThatItDeclares() {
        String facade = text("types/Kinds_MixedAsync");

        assertThat(facade).contains("Route.of(ioPool, \"Kinds.Mixed.covered\"");
        assertThat(facade).contains("Route.of(cpuPool, \"Kinds.Mixed.own\"");
        assertThat(facade).doesNotContainMatch("packagePrivate|utility|getByLombok");
    }

    @Test
    void aRecordsAccessorsAndObjectMethodsAreLeftAlone() {
        assertThat(text("types/Kinds_PointAsync")).doesNotContainMatch("toString|hashCode|equals|\\.x\\(|\\.y\\(");
    }

    @Test
    void aFacadeAndItsMethodsAreAsVisibleAsTheirSources() {
        assertThat(text("types/Kinds_PointAsync")).contains("public final class");
        assertThat(text("types/Kinds_MixedAsync")).doesNotContain("public final class");
        assertThat(text("types/Kinds_MixedAsync")).contains("*/ CompletableFuture<Integer> marked()");
    }

    @Test
    void stagesAreChainedAndOtherFuturesWaitedFor() {
        String facade = text("types/FuturesAsync");

        assertThat(facade).containsMatch("\"Futures.subclass\"\\) ?.toStage\\(");
        assertThat(facade).contains("await(target.scheduled(");
    }

    @Test
    void deprecationIsPassedOn() {
        assertThat(text("types/OldAsync")).contains("@Deprecated public CompletableFuture<Old.Thing> tired(");
        assertThat(text("types/OldAsync"))
                .containsMatch("@Deprecated\\( ?forRemoval = true ?\\) public void doomed\\(");
    }

    @Test
    void anOverrideKeepsTheInheritedSettingsAndKey() {
        assertThat(text("inheritance/Heirs_OverridesAsync")).contains("Route.of(dbPool, \"Heirs.Overrides.save\"");
        assertThat(text("inheritance/Heirs_OverridesAsync")).contains("(id, value), id)");
    }

    @Test
    void anOverridesOwnSettingsWinButItKeepsTheKey() {
        assertThat(text("inheritance/Heirs_ResettlesAsync")).contains("Route.of(cpuPool, \"Heirs.Resettles.save\"");
        assertThat(text("inheritance/Heirs_ResettlesAsync")).contains("(id, value), id)");
    }

    @Test
    void aSubclassWithNoAnnotationGetsAFacadeIfItCanHaveOne() {
        assertThat(text("inheritance/Heirs_UnannotatedAsync")).doesNotContain("notInheritedElsewhere");
        assertThat(generated).doesNotContainKey("inheritance/Heirs_FakeAsync.java");
    }

    @Test
    void aProxyGetsNoFacadeOfItsOwn() {
        assertThat(generated).containsKey("proxies/Proxied_DiskProxy.java");
        assertThat(generated).doesNotContainKey("proxies/Proxied_DiskProxyAsync.java");
    }

    @Test
    void aProxyQualifiesANeighbourThatAnInheritedMemberTypeHides() {
        assertThat(text("proxies/Shadowed_ShelfProxy")).contains("put(proxies.Item item, Shadowed.Stock.Item entry)");
    }

    @Test
    void aPoolsNameStaysText() {
        String literal = "\"$L \\\"quoted\\\" */ \\\\u000a \\\\\"";

        assertThat(text("names/ClashesAsync")).contains("bobbin.pool(" + literal + ")");
        assertThat(text("names/NamedPoolsModule")).contains("@PoolName(" + literal + ")");
    }

    @Test
    void outputIsAsciiAndNeedsNoCompilerModule() {
        assertThat(String.join("", generated.values())).doesNotContainMatch("[^\\x00-\\x7f]|javax\\.annotation");
    }

    @Test
    void ecjGeneratesTheSameBytesAndCompilesThem(@TempDir Path out) throws IOException {
        Ecj.assertGenerates(generated, Sources.RESOURCES.resolve("legal"), out, text -> text);
    }

    @Test
    void theOrderOfTheFilesMakesNoDifference() throws IOException {
        List<JavaFileObject> files = Sources.load("legal");
        Collections.reverse(files);

        assertThat(Javac.generated(Javac.strict().compile(files))).isEqualTo(generated);
    }

    @Test
    void aMethodMayUseEveryParameterSlot() {
        String ints = IntStream.range(0, 253).mapToObj(i -> "int a" + i).collect(Collectors.joining(", "));
        String longs = IntStream.range(0, 127).mapToObj(i -> "long a" + i).collect(Collectors.joining(", "));

        assertThat(Javac.generate(
                        "class Wide { @Async void a(%s) {} @Async void b(%s, int call) {} @Async int c(%s) { return 0; } }"
                                .formatted(ints, ints, longs)))
                .containsKey("p/WideAsync.java");
    }

    @Test
    void aTypeMayHaveANonAsciiName() {
        assertThat(Javac.generate("class Größe { @Async void run() {} }")).containsKey("p/GrößeAsync.java");
    }

    /** A call class inherits member types from {@code CompletableFuture}, and each JDK may add some. */
    @Test
    void noMemberTypeOfTheCallClassesHidesAUsersType() {
        Set<String> names = new TreeSet<>();
        memberTypes(StageCall.class, names);
        memberTypes(FutureCall.class, names);
        List<String> sources = new ArrayList<>();
        names.forEach(name ->
                sources.add("class %1$s { @Async %1$s echo(%1$s value, double d) { return value; } }".formatted(name)));

        assertThat(Javac.generate(sources.toArray(String[]::new))).hasSize(names.size());
    }

    private static void memberTypes(Class<?> type, Set<String> names) {
        if (type != null) {
            Stream.of(type.getDeclaredClasses())
                    .filter(member -> (member.getModifiers()
                                    & (java.lang.reflect.Modifier.PUBLIC | java.lang.reflect.Modifier.PROTECTED))
                            != 0)
                    .forEach(member -> names.add(member.getSimpleName()));
            memberTypes(type.getSuperclass(), names);
            Stream.of(type.getInterfaces()).forEach(parent -> memberTypes(parent, names));
        }
    }
}
