package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** What the Spring Boot starter needs of the processor. The processor knows Spring's annotations by name alone. */
class SpringTest extends BothCompilers {
    private static final String PACKAGE = "package org.springframework.scheduling.annotation; ";
    private static final String ASYNC = PACKAGE + "public @interface Async {}";
    private static final String SCHEDULED =
            PACKAGE + "@java.lang.annotation.Repeatable(Schedules.class) public @interface Scheduled {}";
    private static final String SCHEDULES = PACKAGE + "public @interface Schedules { Scheduled[] value(); }";

    private void assertErrorsBesideSpring(String source) throws IOException {
        assertErrors(
                source.replace("@spring.", "@org.springframework.scheduling.annotation."), ASYNC, SCHEDULED, SCHEDULES);
    }

    @Test
    void aMethodCannotBearTheAnnotationsOfBothFrameworks() throws IOException {
        assertErrorsBesideSpring("""
                class A {
                  @Async @spring.Async void a() {} // error: Both Bobbin's @Async and Spring's @Async apply to A.a()
                  @Async @spring.Scheduled void b() {} // error: replace it with dev.bobbin.Scheduled
                  @Scheduled(fixedRate = "1s") @spring.Async void c() {} // error: Bobbin's @Scheduled and Spring's @Async
                  @Scheduled(fixedRate = "1s") @spring.Scheduled @spring.Scheduled void d() {} // error: Spring's @Scheduled
                  @Async void bobbinAlone() {}
                  @spring.Async void springAlone() {}
                  @Retry @spring.Async void retried() {} // error: Add one of those, from dev.bobbin
                }
                """);
    }

    @Test
    void springsAnnotationCountsWhereverSpringWouldFindIt() throws IOException {
        assertErrorsBesideSpring("""
                class A {
                  @spring.Async @interface Background {}
                  interface Mailer { @spring.Async void send(); }
                  @spring.Async static class Base {}
                  static class Inherits implements Mailer {
                    @Async @Override public void send() {} // error: Spring's @Async
                  }
                  static class Extends extends Base {
                    @Async void run() {} // error: Spring's @Async
                  }
                  static class Composes {
                    @Async @Background void run() {} // error: Spring's @Async
                  }
                }
                """);
    }

    @Test
    void eachGeneratedClassHasAnEntryInTheIndex() throws IOException {
        Compilation compilation = Javac.compile(Javac.strict(), """
                @Pool(name = "caf\\u00e9")
                class A {
                  @AsyncProxy static class B implements Runnable {
                    @Async(pool = "caf\\u00e9") @Override public void run() {}
                    @Async @Durable void store() {}
                    @Scheduled(fixedRate = "1s", pool = "cpu") void tick() {}
                  }
                }
                """);
        assertThat(compilation).succeededWithoutWarnings();

        Map<String, String> entries = new TreeMap<>();
        for (JavaFileObject file : compilation.generatedFiles()) {
            if (file.getKind() == JavaFileObject.Kind.OTHER) {
                entries.put(
                        file.toUri().getPath(),
                        new String(file.openInputStream().readAllBytes(), UTF_8));
            }
        }
        assertThat(entries)
                .containsExactly(
                        "/CLASS_OUTPUT/BOBBIN-INF/p.A.pools", "p.ACustomizer\n",
                        "/CLASS_OUTPUT/BOBBIN-INF/p.A$B.facade", "p.A_BAsync\npool caf\u00e9\npool io\ndurable\n",
                        "/CLASS_OUTPUT/BOBBIN-INF/p.A$B.proxy", "p.A_BProxy\n",
                        "/CLASS_OUTPUT/BOBBIN-INF/p.A$B.schedule", "p.A_BSchedule\npool cpu\n");
    }
}
