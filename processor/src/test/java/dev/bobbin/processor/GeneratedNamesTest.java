package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertAbout;
import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.compilations;

import java.util.Map;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;

class GeneratedNamesTest {
    @Test
    void everyClassCanBeRenamedWhenItsUsualNameIsTaken() {
        Map<String, String> generated = Javac.generate(
                """
                @GeneratedNames(facade = "Calls", proxy = "StandIn", schedule = " Timetable ", customizer = "Sizes", module = "Wiring")
                @AsyncProxy @Pool(name = "db")
                class A implements Runnable {
                  @Async @Scheduled(fixedRate = "1s") public void run() {}
                  @Async void pass(Calls own) {}
                }
                """,
                "class AAsync {} class AProxy {} class ASchedule {} class ACustomizer {} class AModule {}",
                "class Heir extends A {}");

        assertThat(generated.keySet())
                .containsExactly(
                        "p/Calls.java",
                        "p/StandIn.java",
                        "p/Timetable.java",
                        "p/Sizes.java",
                        "p/Wiring.java",
                        "p/HeirAsync.java",
                        "p/HeirSchedule.java");
        assertThat(generated.get("p/Calls.java")).contains("\"p\", \"A\", \"run\"");
    }

    @Test
    void theIndexThatContainersReadHasTheChosenName() {
        assertAbout(compilations())
                .that(Javac.compile(
                        Javac.strict(), "@GeneratedNames(facade = \"Calls\") class A { @Async void run() {} }"))
                .generatedFile(StandardLocation.CLASS_OUTPUT, "BOBBIN-INF/p.A.facade")
                .contentsAsUtf8String()
                .startsWith("p.Calls\n");
    }

    @Test
    void aNameMayBeOneThatGeneratedCodeUses() {
        assertThat(Javac.generate("""
                        @GeneratedNames(facade = "Route", schedule = "Methods")
                        class A { @Async @Scheduled(fixedRate = "1s") void run() {} }
                        """).keySet()).containsExactly("p/Route.java", "p/Methods.java");
    }

    @Test
    void aNameThatCannotBeUsedIsAnError() {
        Javac.assertErrors("""
                class A {
                  @Async void run() {}
                  @GeneratedNames(facade = "q.Calls") static class Qualified extends A {} // error: without a package
                  @GeneratedNames(facade = "a b") static class Words extends A {} // error: cannot name a class
                  @GeneratedNames(facade = "record") static class Reserved extends A {} // error: cannot name a class
                  @GeneratedNames(facade = "X", proxy = "X") static class Twice extends A {} // error: X would name two
                  @GeneratedNames(facade = "A") static class Taken extends A {} // error: already exists
                }
                """);
    }
}
