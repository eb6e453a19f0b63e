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
import dev.bobbin.runtime.group.PoolGroup;
import dev.bobbin.runtime.task.TaskScheduler;
import dev.bobbin.runtime.timer.Timer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
            List.of(ROOT + ".inspect"),
            List.of(ROOT + ".dispatch", ROOT + ".settings", ROOT + ".group"),
            List.of(ROOT + ".resilience"),
            List.of(ROOT + ".executor"),
            List.of(ROOT + ".schedule", ROOT + ".monitor"),
            List.of(ROOT + ".admission"),
            List.of(ROOT + ".core"),
            List.of(ROOT + ".worker", ROOT + ".durable"),
            List.of(ROOT + ".queue"),
            List.of(ROOT + ".task"),
            List.of(ROOT + ".timer", ROOT + ".failure"),
            List.of(ROOT + ".context", ROOT + ".thread", ROOT + ".driver", ROOT + ".management", ROOT + ".method"),
            List.of("dev.bobbin.snapshot"),
            List.of("dev.bobbin.pool"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT, "dev.bobbin.snapshot", "dev.bobbin.pool");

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

    /**
     * A class and those nested in it count as one. The task's classes are one protocol, with one overview; and
     * the public contracts have to name each other, as a spec does its handler, and that its pool. */
    @Test
    void outsideTheTaskNoCycleHasMoreThanThreeClasses() {
        Map<String, Set<String>> uses = new HashMap<>();
        for (JavaClass type : CLASSES) {
            Set<String> used = uses.computeIfAbsent(outermost(type), name -> new HashSet<>());
            type.getDirectDependenciesFromSelf()
                    .forEach(dependency -> used.add(outermost(dependency.getTargetClass())));
        }
        uses.keySet().removeIf(name -> name.startsWith(ROOT + ".task.") || name.startsWith("dev.bobbin.pool."));
        Map<String, Set<String>> reaches = new HashMap<>();
        uses.keySet().forEach(name -> reaches.put(name, reachableFrom(name, uses)));

        Set<List<String>> longCycles = reaches.keySet().stream()
                .map(name -> reaches.get(name).stream()
                        .filter(other -> reaches.get(other).contains(name))
                        .sorted()
                        .toList())
                .filter(cycle -> cycle.size() > 3)
                .collect(Collectors.toSet());

        assertThat(longCycles).isEmpty();
    }

    private static String outermost(JavaClass type) {
        return type.getBaseComponentType().getName().split("\\$", 2)[0];
    }

    private static Set<String> reachableFrom(String start, Map<String, Set<String>> uses) {
        Set<String> reached = new HashSet<>(List.of(start));
        ArrayDeque<String> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            uses.get(open.remove()).stream()
                    .filter(next -> uses.containsKey(next) && reached.add(next))
                    .forEach(open::add);
        }
        return reached;
    }

    @Test
    void theExecutorIsBobbinsOwn() {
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
                List.of(Executor.class, Thread.class, Bobbin.class, PoolGroup.class, TaskScheduler.class, Timer.class);

        List<JavaField> offenders = CLASSES.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
                .filter(field -> field.getAllInvolvedRawTypes().stream()
                        .anyMatch(type -> owners.stream().anyMatch(type::isAssignableTo)))
                .toList();

        assertThat(offenders).isEmpty();
    }
}
