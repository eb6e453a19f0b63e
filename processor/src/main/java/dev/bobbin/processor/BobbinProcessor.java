package dev.bobbin.processor;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.ClassName;
import dev.bobbin.processor.check.Checks;
import dev.bobbin.processor.check.Finding;
import dev.bobbin.processor.check.LocalClasses;
import dev.bobbin.processor.check.Problem;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.model.Product;
import dev.bobbin.processor.read.Round;
import dev.bobbin.processor.read.Survey;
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
 * <p>A product waits for a later round only while something that it copies is missing. Waiting for the whole class
 * would leave a service that injects its own facade waiting for ever.
 */
@AutoService(Processor.class)
public final class BobbinProcessor extends AbstractProcessor {
    /**
     * A product to generate. It holds names, because elements go stale between rounds.
     *
     * @param requested whether the type's own annotations ask for it. Otherwise the type merely inherits some, as a
     *     private test double may, and goes without if it cannot have the product.
     */
    private record Order(String module, String type, Product product, boolean requested) {}

    private List<Order> waiting = new ArrayList<>();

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
        List<Order> orders = waiting;
        waiting = new ArrayList<>();
        survey(environment.getRootElements(), new Survey(), round, orders);
        LocalClasses.check(processingEnv, environment.getRootElements());
        // Where two names collide, the type that asked has the first claim.
        orders.sort(Comparator.comparing((Order order) -> !order.requested()).thenComparing(Order::type));

        Map<Order, TypeElement> types = new LinkedHashMap<>();
        for (Order order : orders) {
            TypeElement type = round.find(order.module(), order.type());
            if (type != null) {
                types.put(order, type);
                if (order.requested()) {
                    round.promise(order.product().nameFor(ClassName.get(type)));
                }
            }
        }
        Output output = new Output(processingEnv.getFiler(), round);
        types.forEach((order, type) -> {
            Plan plan = round.read(type, order.product());
            if (environment.processingOver()) {
                giveUp(order, plan, environment);
            } else if (plan.mentions().unresolved().isEmpty()) {
                generate(order, plan, output);
            } else {
                waiting.add(order);
            }
        });
        return false;
    }

    private static void survey(Collection<? extends Element> elements, Survey survey, Round round, List<Order> orders) {
        for (TypeElement type : ElementFilter.typesIn(elements)) {
            Set<Product> requested = Survey.requested(type);
            Set<Product> inherited = survey.inherited(type);
            for (Product product : Product.values()) {
                if (requested.contains(product) || inherited.contains(product)) {
                    boolean asked = requested.contains(product)
                            || (product == Product.FACADE && requested.contains(Product.PROXY));
                    orders.add(new Order(
                            round.moduleName(type), type.getQualifiedName().toString(), product, asked));
                }
            }
            survey(type.getEnclosedElements(), survey, round, orders);
        }
    }

    private void generate(Order order, Plan plan, Output output) {
        if (plan.isEmpty()) {
            return;
        }
        List<Finding> findings = new ArrayList<>(Checks.of(plan));
        if (findings.stream().noneMatch(Finding::isError)) {
            findings.addAll(output.save(plan));
        }
        if (order.requested() || findings.stream().noneMatch(Finding::isError)) {
            findings.forEach(finding -> finding.print(processingEnv.getMessager()));
        }
    }

    /** After another error the rounds end early, and what is still missing may be no fault at all. */
    private void giveUp(Order order, Plan plan, RoundEnvironment environment) {
        if (order.requested() && !environment.errorRaised()) {
            plan.mentions().unresolved().stream()
                    .distinct()
                    .forEach(use -> Problem.UNRESOLVED
                            .at(use.site(), plan.name().simpleName(), use.name())
                            .print(processingEnv.getMessager()));
        }
    }
}
