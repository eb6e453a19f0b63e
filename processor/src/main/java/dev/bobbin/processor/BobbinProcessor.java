package dev.bobbin.processor;

import com.google.auto.service.AutoService;
import dev.bobbin.processor.check.Checks;
import dev.bobbin.processor.check.Finding;
import dev.bobbin.processor.check.LocalClasses;
import dev.bobbin.processor.check.Problem;
import dev.bobbin.processor.check.SharedNames;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.OutputKind;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.read.Discovery;
import dev.bobbin.processor.read.KotlinFunctions;
import dev.bobbin.processor.read.Round;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * Generates facades, proxies, schedules and pool definitions from Bobbin's annotations.
 *
 * <p>A generated class waits for a later round only while something that it copies is missing. Waiting for the whole class
 * would leave a service that injects its own facade waiting for ever.
 */
@AutoService(Processor.class)
public final class BobbinProcessor extends AbstractProcessor {
    /**
     * A class to generate. It holds names, because elements go stale between rounds.
     *
     * @param requested whether the type's own annotations ask for it. Otherwise the type merely inherits some, as a
     *     private test double may, and the class is skipped if it cannot be generated.
     */
    private record Request(String module, String type, OutputKind kind, boolean requested) {}

    private final SharedNames sharedNames = new SharedNames();
    private List<Request> waiting = new ArrayList<>();

    /** Called by the compiler. */
    public BobbinProcessor() {}

    /** Everything, for the sake of subclasses with no annotation of their own. Nothing is claimed. */
    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment environment) {
        Round round = new Round(processingEnv);
        List<Request> requests = waiting;
        waiting = new ArrayList<>();
        discover(environment.getRootElements(), new Discovery(), round, requests);
        LocalClasses.check(Gradle.unwrap(processingEnv), environment.getRootElements());
        // Where two names collide, the type with annotations of its own gets the name.
        requests.sort(
                Comparator.comparing((Request request) -> !request.requested()).thenComparing(Request::type));

        Map<Request, TypeElement> types = new LinkedHashMap<>();
        for (Request request : requests) {
            TypeElement type = round.find(request.module(), request.type());
            if (type != null) {
                types.put(request, type);
                if (request.requested()) {
                    round.announce(type, request.kind());
                }
            }
        }
        Output output = new Output(processingEnv, round);
        types.forEach((request, type) -> {
            Plan plan = round.read(type, request.kind());
            if (environment.processingOver()) {
                reportUnresolved(request, plan, environment);
            } else if (plan.references().unresolved().isEmpty()) {
                generate(request, plan, output);
            } else {
                waiting.add(request);
            }
        });
        return false;
    }

    private void discover(
            Collection<? extends Element> elements, Discovery discovery, Round round, List<Request> requests) {
        for (TypeElement type : ElementFilter.typesIn(elements)) {
            Set<OutputKind> requested = Discovery.requested(type);
            Set<OutputKind> inherited = discovery.inherited(type);
            for (OutputKind kind : OutputKind.values()) {
                if (requested.contains(kind) || inherited.contains(kind)) {
                    boolean asked = requested.contains(kind)
                            || Discovery.namesItsOutput(type)
                            || (kind == OutputKind.FACADE && requested.contains(OutputKind.PROXY));
                    requests.add(new Request(
                            round.moduleName(type), type.getQualifiedName().toString(), kind, asked));
                }
            }
            for (KotlinFunctions.Hidden function : KotlinFunctions.hiddenIn(type)) {
                Problem.HIDDEN_FUNCTION
                        .at(Location.of(type), function.annotation(), type.getSimpleName(), function.name())
                        .print(processingEnv.getMessager());
            }
            discover(type.getEnclosedElements(), discovery, round, requests);
        }
    }

    private void generate(Request request, Plan plan, Output output) {
        if (plan.isEmpty()) {
            return;
        }
        List<Finding> findings = new ArrayList<>(Checks.of(plan));
        if (findings.stream().noneMatch(Finding::isError)) {
            findings.addAll(output.save(plan));
            // Even a class that only inherits the name would fail when it is created.
            sharedNames.check(plan).stream().distinct().forEach(clash -> clash.print(processingEnv.getMessager()));
        }
        if (request.requested() || findings.stream().noneMatch(Finding::isError)) {
            findings.forEach(finding -> finding.print(processingEnv.getMessager()));
        }
    }

    /** After another error the rounds end early, and what is still missing may be no fault at all. */
    private void reportUnresolved(Request request, Plan plan, RoundEnvironment environment) {
        if (request.requested() && !environment.errorRaised()) {
            plan.references().unresolved().stream()
                    .distinct()
                    .forEach(use -> Problem.UNRESOLVED
                            .at(use.location(), plan.name().simpleName(), use.name())
                            .print(processingEnv.getMessager()));
        }
    }
}
