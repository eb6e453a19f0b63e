package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

        assertThat(facade).contains("new RouteBuilder(ioPool, \"types\", \"Kinds.Mixed\", \"covered\"");
        assertThat(facade).contains("new RouteBuilder(cpuPool, \"types\", \"Kinds.Mixed\", \"own\"");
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

        assertThat(facade).contains("\"Futures\", \"subclass\") .returnsStage()");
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
        assertThat(text("inheritance/Subclasses_OverridesAsync"))
                .contains("new RouteBuilder(dbPool, \"inheritance\", \"Subclasses.Overrides\", \"save\"");
        assertThat(text("inheritance/Subclasses_OverridesAsync")).contains("Keyed(id, null, ");
    }

    @Test
    void anOverridesOwnSettingsWinButItKeepsTheKey() {
        assertThat(text("inheritance/Subclasses_ReconfiguresAsync"))
                .contains("new RouteBuilder(cpuPool, \"inheritance\", \"Subclasses.Reconfigures\", \"save\"");
        assertThat(text("inheritance/Subclasses_ReconfiguresAsync")).contains("Keyed(id, null, ");
    }

    @Test
    void aSubclassWithNoAnnotationGetsAFacadeIfItCanHaveOne() {
        assertThat(text("inheritance/Subclasses_UnannotatedAsync")).doesNotContain("notInheritedElsewhere");
        assertThat(generated).doesNotContainKey("inheritance/Subclasses_FakeAsync.java");
    }

    @Test
    void aProxyGetsNoFacadeOfItsOwn() {
        assertThat(generated).containsKey("proxies/Proxied_DiskProxy.java");
        assertThat(generated).doesNotContainKey("proxies/Proxied_DiskProxyAsync.java");
    }

    @Test
    void aProxyQualifiesATypeOfItsPackageThatAnInheritedMemberTypeHides() {
        assertThat(text("proxies/Shadowed_ShelfProxy")).contains("put(proxies.Item item, Shadowed.Stock.Item entry)");
    }

    @Test
    void aPoolsNameStaysText() {
        String literal = "\"$L \\\"quoted\\\" */ \\\\u000a \\\\\"";

        assertThat(text("names/ClashesAsync")).contains("bobbin.pool(" + literal + ")");
        assertThat(text("names/NamedPoolsModule")).contains("@PoolName(" + literal + ")");
    }

    /** The declaration of the route of the first method with this name. */
    private static String route(String type, String method) {
        String text = text("resilience/" + type);
        int start = text.indexOf("\"" + method + "\")");
        return text.substring(start + method.length() + 3, text.indexOf(".to(", start))
                .replace(" .", ".")
                .strip();
    }

    @Test
    void everyMemberThatIsWrittenIsPassedOn() {
        assertThat(route("RecoveringAsync", "everything"))
                .isEqualTo(".retry(new RetryOptions().attempts(2).delay(Duration.ofSeconds(1)).multiplier(3.0)"
                        + ".maxDelay(Duration.ofMinutes(1)).jitter(0.0).attemptTimeout(Duration.ofSeconds(5))"
                        + ".on(List.of(IOException.class, Recovering.Old.class)).except(List.of(EOFException.class)))"
                        + ".circuitBreaker(new BreakerOptions().name(\"$L \\\"*/\").failureRate(1.0).window(5)"
                        + ".openFor(Duration.ofHours(1)).on(List.of(Throwable.class)).except(List.of()))"
                        + ".limit(new LimitOptions().name(\"all\").concurrent(2).rate(\"5 per second\").burst(3).queued(0))"
                        + ".orderedByKey().limitedByKey()");
        assertThat(text("resilience/RecoveringAsync")).contains("executeKeyed(account, tenant, tenant, 0, account,");
    }

    @Test
    void aRecoverMethodGetsTheArgumentsAndTheCauseAndMayReturnAnyKindOfFuture() {
        String facade = text("resilience/RecoveringAsync");

        assertThat(facade).contains("target.ignore(m, Double.longBitsToDouble(n), cause)");
        assertThat(facade).contains("await(target.waited((String[]) a, castOrThrow(IOException.class, cause)))");
        assertThat(route("RecoveringAsync", "plain"))
                .isEqualTo(".retry(new RetryOptions().recoverWithStage(\"later\"))");
        assertThat(route("RecoveringAsync", "staged"))
                .isEqualTo(".retry(new RetryOptions().recover(\"now\")).returnsStage()");
        assertThat(text("resilience/RecoveringSchedule")).contains("target.skip(cause)");
    }

    @Test
    void anOverrideInheritsEachAnnotationThatItDoesNotReplace() {
        String rest = ".limit(new LimitOptions().concurrent(4)).limitedByKey()";

        assertThat(route("Inherited_KeepsAsync", "send")).isEqualTo(".retry(new RetryOptions().attempts(7))" + rest);
        assertThat(route("Inherited_ReplacesAsync", "send")).isEqualTo(".retry(new RetryOptions().attempts(2))" + rest);
        assertThat(text("resilience/Inherited_KeepsProxy")).contains("facade.send(customer)");
    }

    @Test
    void aTypesRetryCoversTheAsyncAndScheduledMethodsThatItDeclares() {
        assertThat(route("Inherited_OnTypeAsync", "covered")).contains(".attempts(9)");
        assertThat(route("Inherited_OnTypeSchedule", "job")).contains(".attempts(9)");
        assertThat(route("Inherited_OnTypeAsync", "own"))
                .startsWith(".retry(new RetryOptions().delay(Duration.ofSeconds(1))).limit(");
        assertThat(text("resilience/Inherited_OnTypeAsync")).doesNotContain("plain");
        assertThat(route("Inherited_AddsAsync", "covered")).contains(".attempts(9)");
        assertThat(route("Inherited_AddsAsync", "added")).isEmpty();
    }

    @Test
    void onlyRoutesThatShareANameGiveTheirParameterTypes() {
        assertThat(route("Inherited_OnTypeAsync", "covered")).startsWith(".overload()");
        assertThat(text("resilience/Inherited_OnTypeAsync")).contains(".overload(\"int[]\", \"java.util.List\")");
        assertThat(route("Inherited_OnTypeSchedule", "both")).startsWith(".overload()");
        assertThat(route("Inherited_OnTypeAsync", "own")).doesNotContain("overload");
    }

    @Test
    void aBatchMethodsFacadeTakesOneElement() {
        String facade = text("resilience/BatchesAsync");

        assertThat(facade).contains("public void log(CharSequence entry) { logRoute.execute(0, entry); }");
        assertThat(facade).contains("CompletableFuture<@Nullable Integer> measure(@Nullable String address)");
        assertThat(facade).contains("flush(byte[] element)");
        assertThat(facade).contains("count(Object element)");
        assertThat(facade).contains("target.cached((Set<K>) a, cause)");
    }

    @Test
    void aBatchMethodsRouteKnowsItsShape() {
        assertThat(route("BatchesAsync", "log")).isEqualTo(".batched(new BatchOptions().on(target))");
        assertThat(route("BatchesAsync", "measure")).isEqualTo(".batched(new BatchOptions().on(target).givesList())");
        assertThat(route("BatchesAsync", "load"))
                .endsWith(".batched(new BatchOptions().on(target).takesSet().givesMap()).returnsStage()");
        assertThat(route("Batches_FilledAsync", "store"))
                .isEqualTo(
                        ".batched(new BatchOptions().on(target).maxSize(5).maxDelay(Duration.ofMillis(10)).takesSet())");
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
}
