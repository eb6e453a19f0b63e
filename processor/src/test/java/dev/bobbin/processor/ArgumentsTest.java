package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.collect.Lists;
import dev.bobbin.runtime.Bobbin;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs generated facades, since a compiler cannot tell that each argument comes out of the slot that it went into. */
class ArgumentsTest {
    /** A value of each type for each position. */
    private static final Map<Class<?>, List<?>> VALUES = Map.of(
            boolean.class, List.of(true, false, true, false, true),
            byte.class, List.of(Byte.MIN_VALUE, (byte) -1),
            short.class, List.of(Short.MIN_VALUE, (short) -1),
            char.class, List.of(Character.MAX_VALUE, 'x'),
            int.class, List.of(Integer.MIN_VALUE, -1, 2, 3, 4),
            long.class, List.of(Long.MIN_VALUE, Long.MAX_VALUE, -2L, 3L, 4L),
            float.class, List.of(0.1f, -0f),
            double.class, List.of(0.1, Double.NaN),
            Integer.class, List.of(10, 11, 12, 13, 14),
            Object.class, List.of("a", "b", "c", "d", "e"));

    @TempDir
    Path folder;

    @Test
    void everyOverloadGetsItsOwnArguments() throws Exception {
        List<List<Class<?>>> lists = new ArrayList<>();
        for (int length = 0; length <= 2; length++) {
            lists.addAll(lists(List.copyOf(VALUES.keySet()), length));
        }
        check(lists);
    }

    @Test
    void numbersAndReferencesMayComeInAnyOrder() throws Exception {
        List<List<Class<?>>> lists = new ArrayList<>(lists(List.of(int.class, long.class, Object.class), 3));
        lists.addAll(lists(List.of(int.class, Object.class), 4));
        lists.addAll(lists(List.of(long.class, Object.class), 5));
        check(lists);
    }

    /** The cases of one switch must not be widened to a common type. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void numericResultsKeepTheirTypes(boolean ecj) throws Exception {
        Path source = Sources.write(folder, "Echo.java", """
                @dev.bobbin.Async public class Echo {
                  public char a() { return 'a'; }
                  public int b() { return 1; }
                  public long c() { return 2; }
                  public Double d() { return null; }
                }
                """);
        if (ecj) {
            Ecj.compile(folder, folder);
        } else {
            javac(source);
        }

        try (URLClassLoader loader =
                        new URLClassLoader(new URL[] {folder.toUri().toURL()});
                Bobbin bobbin = Bobbin.builder().build()) {
            Object facade = facade(loader, bobbin);
            List<Object> results = new ArrayList<>();
            for (String name : List.of("a", "b", "c", "d")) {
                results.add(((Future<?>) facade.getClass().getMethod(name).invoke(facade)).get(30, SECONDS));
            }
            assertThat(results).isEqualTo(Arrays.asList('a', 1, 2L, null));
        }
    }

    @Test
    void argumentsThatDoNotFitTheSlotsArriveToo() throws Exception {
        List<List<Class<?>>> lists = new ArrayList<>();
        for (Class<?> type : VALUES.keySet()) {
            lists.add(List.of(Object.class, Integer.class, type, int.class, long.class));
            lists.add(List.of(int.class, long.class, type, Object.class, type));
        }
        check(lists.stream().distinct().toList());
    }

    @Test
    void aGenericMethodGetsItsArguments() throws Exception {
        javac(Sources.write(folder, "Echo.java", """
                @dev.bobbin.Async public class Echo {
                  public <N extends Number & Comparable<N>> N max(N x, N y) { return x.compareTo(y) > 0 ? x : y; }
                  public Object max(Object x, Object y) { return "the wrong overload"; }
                }
                """));

        try (URLClassLoader loader =
                        new URLClassLoader(new URL[] {folder.toUri().toURL()});
                Bobbin bobbin = Bobbin.builder().build()) {
            Object facade = facade(loader, bobbin);
            Method max = facade.getClass().getMethod("max", Number.class, Number.class);

            assertThat(((Future<?>) max.invoke(facade, 3, 7)).get(30, SECONDS)).isEqualTo(7);
        }
    }

    /** HotSpot leaves a method of over 8,000 bytes to the interpreter. */
    @Test
    void noSwitchIsTooLongForTheJitHoweverManyMethodsThereAre() throws Exception {
        String methods = IntStream.range(0, 2_000)
                .mapToObj(i ->
                        "default long run" + i + "(boolean p, boolean q, String x, String y, String z) { return 0; }")
                .collect(Collectors.joining());
        javac(Sources.write(folder, "Echo.java", "@dev.bobbin.Async public interface Echo {" + methods + "}"));
        StringWriter listing = new StringWriter();

        java.util.spi.ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(
                        new PrintWriter(listing),
                        new PrintWriter(listing),
                        "-c",
                        "-p",
                        folder.resolve("EchoAsync$Methods.class").toString());

        int lastOffset = Pattern.compile("(?m)^ +(\\d+): [a-z]")
                .matcher(listing.toString())
                .results()
                .mapToInt(instruction -> Integer.parseInt(instruction.group(1)))
                .max()
                .orElseThrow();
        assertThat(lastOffset).isLessThan(8_000);
    }

    private static List<List<Class<?>>> lists(List<Class<?>> types, int length) {
        return Lists.cartesianProduct(Collections.nCopies(length, types));
    }

    private void check(List<List<Class<?>>> lists) throws Exception {
        String methods = lists.stream().map(ArgumentsTest::echo).collect(Collectors.joining("\n"));
        Path source = Sources.write(folder, "Echo.java", "@dev.bobbin.Async public class Echo {" + methods + "}");
        javac(source);

        try (URLClassLoader loader =
                        new URLClassLoader(new URL[] {folder.toUri().toURL()});
                Bobbin bobbin = Bobbin.builder().build()) {
            Object facade = facade(loader, bobbin);
            for (List<Class<?>> types : lists) {
                Object[] arguments = IntStream.range(0, types.size())
                        .mapToObj(i -> VALUES.get(types.get(i))
                                .get(i % VALUES.get(types.get(i)).size()))
                        .toArray();
                Method echo = facade.getClass().getMethod("echo", types.toArray(Class<?>[]::new));

                assertWithMessage("%s", types)
                        .that(((Future<?>) echo.invoke(facade, arguments)).get(30, SECONDS))
                        .isEqualTo(List.of(types.toString(), List.of(arguments)));
            }
        }
    }

    private void javac(Path source) {
        String[] options = {
            "-Xlint:all,-processing", "-Werror", "-cp", Sources.join(Sources.WITHOUT_DAGGER),
            "-processorpath", System.getProperty("java.class.path"), "-processor", BobbinProcessor.class.getName(),
            "-d", folder.toString(), source.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options))
                .isEqualTo(0);
    }

    private static Object facade(ClassLoader loader, Bobbin bobbin) throws ReflectiveOperationException {
        Class<?> service = loader.loadClass("Echo");
        return loader.loadClass("EchoAsync")
                .getMethod("create", service, Bobbin.class)
                .invoke(null, service.getConstructor().newInstance(), bobbin);
    }

    /** A method that returns which overload it is, and what it was given. */
    private static String echo(List<Class<?>> types) {
        List<String> names = List.of("c", "b", "n", "m", "id").subList(0, types.size());
        String parameters = IntStream.range(0, types.size())
                .mapToObj(i -> types.get(i).getName() + " " + names.get(i))
                .collect(Collectors.joining(", "));
        return "public Object echo(%s) { return java.util.List.of(\"%s\", java.util.List.<Object>of(%s)); }"
                .formatted(parameters, types, String.join(", ", names));
    }
}
