package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random services, whose facades and proxies must compile without a warning. Set a seed with {@code -Dseed}. */
class RandomSignaturesTest {
    private static final int SERVICES = Integer.getInteger("services", 15);
    private static final List<String> PRIMITIVES =
            List.of("boolean", "byte", "short", "char", "int", "long", "float", "double");
    private static final List<String> PLAIN = List.of(
            "String",
            "Object",
            "Integer",
            "Void",
            "java.util.Date",
            "java.sql.Date",
            "Thread.State",
            "Route",
            "Call",
            "State",
            "Bobbin");
    private static final List<String> GENERIC =
            List.of("List", "Optional", "Comparable", "Future", "CompletionStage", "CompletableFuture", "FutureTask");
    private static final List<String> NAMES = List.of(
            "target",
            "create",
            "io",
            "ioPool",
            "call",
            "get",
            "invoke",
            "start",
            "facade",
            "route",
            "getRoute",
            "java",
            "yield",
            "record",
            "var",
            "dev",
            "$",
            "ä");
    private static final List<String> SETTINGS = List.of(
            "",
            "(awaitable = true)",
            "(pool = \"cpu\")",
            "(pool = \"db-$S\", priority = -3)",
            "(timeout = \"1.5s\", policy = Policy.BLOCK)");

    private final long seed = Long.getLong("seed", 20_270_104);
    private final Random random = new Random(seed);

    @Test
    void everyFacadeAndProxyCompilesWithoutAWarningAndIsTheSameUnderEcj(@TempDir Path in, @TempDir Path out)
            throws IOException {
        List<String> sources = new ArrayList<>(List.of(
                "class Route {}",
                "class Call {}",
                "class State {}",
                "class Bobbin {}",
                "@java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE) @interface Maybe {}"));
        for (int i = 0; i < SERVICES; i++) {
            String mine = "<" + pick(List.of("T", "U", "E")) + ">";
            String argument = reference(List.of(mine.substring(1, 2)), 2);
            sources.add("interface Api%d<T> { %s }".formatted(i, methods(false)));
            sources.add("abstract class Service%d%s implements Api%d<%s> {}".formatted(i, mine, i, argument));
            sources.add("interface Port%d<T> { @Async void first(); %s }".formatted(i, methods(true)));
            sources.add(
                    "@AsyncProxy abstract class Adapter%d%s implements Port%d<%s> {}".formatted(i, mine, i, argument));
        }

        Map<String, String> generated = Javac.generate(sources.toArray(String[]::new));

        assertThat(generated).hasSize(5 * SERVICES);
        for (String text : sources) {
            JavaFileObject file = Sources.source(text);
            Sources.write(in, file.getName(), file.getCharContent(true).toString());
        }
        // ECJ does not show a processor every annotation deep inside a type.
        Ecj.assertGenerates(generated, in, out, text -> text.replaceAll("@Maybe|\\s", ""));
    }

    /** Methods of one name differ in their number of parameters, which makes them legal whatever their types. */
    private String methods(boolean forProxy) {
        StringBuilder methods = new StringBuilder();
        Set<String> taken = new HashSet<>();
        for (int i = 0; i < 6; i++) {
            String name = pick(NAMES);
            int arity = random.nextInt(5);
            if (taken.add(name + arity)) {
                methods.append(method(name, arity, forProxy)).append('\n');
            }
        }
        return methods.toString();
    }

    private String method(String name, int arity, boolean forProxy) {
        List<String> variables = new ArrayList<>(List.of("T"));
        String declared = "";
        if (random.nextBoolean()) {
            // An override could not restate "U extends T" once T is an array, so no class could implement that.
            declared = pick(List.of(
                    "<U>",
                    forProxy ? "<U extends List<T>>" : "<U extends T>",
                    "<U extends Comparable<? super U>>",
                    "<U extends Number & Runnable>",
                    "<T, U extends T>"));
            variables.add("U");
        }
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        List<String> parameters = new ArrayList<>();
        for (int i = 0; i < arity; i++) {
            if (i == 0 && oneIn(4)) {
                parameters.add("@OrderedBy " + pick(List.of("long", "String", "List<T>")) + " " + names.get(i));
            } else {
                parameters.add(type(variables) + (i == arity - 1 && oneIn(4) ? "... " : " ") + names.get(i));
            }
        }
        boolean async =
                !forProxy || random.nextBoolean() || parameters.toString().contains("@OrderedBy");
        String result = forProxy && async
                ? pick(List.of("Future", "CompletionStage", "CompletableFuture")) + "<" + argument(variables, 2) + ">"
                : type(variables);
        return "%s %s @SuppressWarnings(\"unchecked\") %s %s %s(%s) %s;"
                .formatted(
                        async ? "@Async" + pick(SETTINGS) : "",
                        oneIn(6) ? "@Deprecated" : "",
                        declared,
                        oneIn(4) ? "void" : result,
                        name,
                        String.join(", ", parameters),
                        pick(List.of("", "throws Exception", "throws java.io.IOException, Error", "throws Throwable")));
    }

    private String type(List<String> variables) {
        return oneIn(4) ? pick(PRIMITIVES) : reference(variables, 3);
    }

    private String reference(List<String> variables, int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 6)) {
            case 0 -> pick(PLAIN);
            case 1 -> (oneIn(3) ? "@Maybe " : "") + pick(variables);
            // ECJ fails on "List<T>[] @Maybe []" before it calls any processor, so only simple arrays are annotated.
            case 2 ->
                oneIn(2)
                        ? pick(oneIn(2) ? PRIMITIVES : PLAIN)
                                + pick(List.of("[]", " @Maybe []", "[] @Maybe []", " @Maybe [][]"))
                        : reference(variables, depth - 1) + "[]";
            case 3 -> "Map.Entry<" + argument(variables, depth) + ", " + argument(variables, depth) + ">";
            default -> (oneIn(5) ? "@Maybe " : "") + pick(GENERIC) + "<" + argument(variables, depth) + ">";
        };
    }

    private String argument(List<String> variables, int depth) {
        return oneIn(8) ? "?" : pick(List.of("", "", "? extends ", "? super ")) + reference(variables, depth - 1);
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
