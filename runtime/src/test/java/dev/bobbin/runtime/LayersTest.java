package dev.bobbin.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.bobbin.runtime.engine.Host;
import dev.bobbin.runtime.task.Owner;
import dev.bobbin.runtime.timer.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The runtime's shape, as docs/architecture.md gives it. */
class LayersTest {
    private static final String ROOT = "dev.bobbin.runtime";

    /** Top down. Packages of one layer are independent of each other. */
    private static final List<List<String>> LAYERS = List.of(
            List.of(ROOT),
            List.of(ROOT + ".dispatch"),
            List.of(ROOT + ".settings"),
            List.of(ROOT + ".engine"),
            List.of(ROOT + ".monitor"),
            List.of(ROOT + ".worker"),
            List.of(ROOT + ".queue"),
            List.of(ROOT + ".task"),
            List.of(ROOT + ".timer", ROOT + ".failure", ROOT + ".thread", ROOT + ".driver", ROOT + ".management"),
            List.of("dev.bobbin.pool"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT, "dev.bobbin.pool");

    @Test
    void everyPackageHasALayer() {
        assertThat(CLASSES.stream().map(JavaClass::getPackageName).collect(Collectors.toSet()))
                .containsExactlyElementsIn(LAYERS.stream().flatMap(List::stream).toList());
    }

    @Test
    void importsPointOnlyDown() {
        List<String> notBelow = new ArrayList<>();
        for (List<String> layer : LAYERS) {
            notBelow.addAll(layer);
            for (String own : layer) {
                String[] barred =
                        notBelow.stream().filter(other -> !other.equals(own)).toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage(own)
                        .should()
                        .dependOnClassesThat(resideInAnyPackage(barred))
                        .check(CLASSES);
            }
        }
    }

    @Test
    void theEngineIsBobbinsOwn() {
        for (Class<?> borrowed :
                List.of(ThreadPoolExecutor.class, ForkJoinPool.class, Executors.class, BlockingQueue.class)) {
            noClasses().should().dependOnClassesThat(assignableTo(borrowed)).check(CLASSES);
        }
    }

    @Test
    void nothingUsesUnsafeOrAnotherInternalOfTheJdk() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("sun..", "jdk.internal..")
                .check(CLASSES);
    }

    @Test
    void noPoolLivesInAStaticField() {
        List<Class<?>> owners =
                List.of(Executor.class, Thread.class, Bobbin.class, Host.class, Owner.class, Timer.class);

        List<JavaField> offenders = CLASSES.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
                .filter(field -> field.getAllInvolvedRawTypes().stream()
                        .anyMatch(type -> owners.stream().anyMatch(type::isAssignableTo)))
                .toList();

        assertThat(offenders).isEmpty();
    }
}
