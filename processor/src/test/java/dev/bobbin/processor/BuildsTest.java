package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.InvocationHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.lang.model.element.Element;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What build tools do to a processor: compile a few files at a time, leave old output about, and wrap its environment. */
class BuildsTest {
    private static final String SERVICE = "package p; public class A { @dev.bobbin.Async public void %s {} }";

    @TempDir
    Path folder;

    private Path classes;
    private Path generated;

    @BeforeEach
    void makeFolders() throws IOException {
        classes = Files.createDirectory(folder.resolve("classes"));
        generated = Files.createDirectory(folder.resolve("generated"));
    }

    @Test
    void anEditedClassReplacesItsStaleFacade() throws IOException {
        assertThat(build(
                        write("p/A.java", SERVICE.formatted("first(Gone gone)")),
                        write("p/Gone.java", "package p; public class Gone {}")))
                .isEmpty();
        Files.delete(classes.resolve("p/Gone.class"));
        Files.delete(classes.resolve("p/AAsync.class"));

        assertThat(build(write("p/A.java", SERVICE.formatted("second()")))).isEmpty();

        assertThat(Sources.read(generated).get("p/AAsync.java")).contains("void second()");
    }

    @Test
    void aSubclassCompiledAloneSeesItsParentsAnnotations() throws IOException {
        build(write("p/A.java", SERVICE.formatted("run(@dev.bobbin.OrderedBy String key)")));

        assertThat(build(write("p/B.java", "package p; public class B extends A {}")))
                .isEmpty();

        assertThat(Sources.read(generated).get("p/BAsync.java")).containsMatch("runEndpoint.call\\((\\w+)\\), \\1\\)");
    }

    @Test
    void aUsersClassFromAnEarlierBuildIsNotOverwritten() throws IOException {
        build(write("p/AAsync.java", "package p; public class AAsync {}"));

        assertThat(build(write("p/A.java", SERVICE.formatted("run()")))).contains("a type of that name already exists");
    }

    @Test
    void aFacadeOfAnotherTypeFromAnEarlierBuildIsNotOverwritten() throws IOException {
        build(write("p/A.java", "package p; class A { static class B { @dev.bobbin.Async void run() {} } }"));

        assertThat(build(write("p/A_B.java", "package p; class A_B { @dev.bobbin.Async void run() {} }")))
                .contains("would be generated for both p.A.B and p.A_B");
    }

    @Test
    void earlierOutputGivenAsInputIsAcceptedOnlyWhileItIsUpToDate() throws IOException {
        Path service = write("p/A.java", SERVICE.formatted("run()"));
        Path facade = generated.resolve("p/AAsync.java");
        build(service);

        assertThat(build(service, facade)).isEmpty();
        assertThat(build(write("p/A.java", SERVICE.formatted("renamed()")), facade))
                .contains("AAsync is out of date");
    }

    @Test
    void aFileThatCannotBeWrittenIsAnErrorOnItsSource() throws IOException {
        Files.writeString(generated.resolve("p"), "a file where the package's folder belongs");

        String log = javac(
                List.of("-cp", Sources.join(Sources.WITHOUT_DAGGER)),
                new BobbinProcessor(),
                write("p/A.java", SERVICE.formatted("run()")));

        assertThat(log).contains("A.java:1: error: AAsync could not be written");
    }

    @Test
    void injectionIsWrittenOnlyInModulesThatReadBobbinDagger() throws IOException {
        String service = "package %s; public class A { A() {} @dev.bobbin.Async public void run() {} }";
        Path[] files = {
            write("plain/module-info.java", "module plain { requires dev.bobbin.runtime; exports a; }"),
            write("plain/a/A.java", service.formatted("a")),
            write("injected/module-info.java", "module injected { requires dev.bobbin.dagger; exports b; }"),
            write("injected/b/A.java", service.formatted("b"))
        };

        String log = javac(
                List.of(
                        "--module-path",
                        Sources.join(Sources.WITH_DAGGER),
                        "--module-source-path",
                        folder.resolve("src").toString()),
                new BobbinProcessor(),
                files);

        assertThat(log).isEmpty();
        assertThat(Sources.read(generated).get("plain/a/AAsync.java")).doesNotContain("@Inject");
        assertThat(Sources.read(generated).get("injected/b/AAsync.java")).contains("@Inject");
    }

    @Test
    void underAWrappedEnvironmentEachFileHasOneOriginatingElement() throws IOException {
        Map<String, String> origins = new TreeMap<>();
        Processor real = new BobbinProcessor();
        Processor wrapped = wrap(
                Processor.class,
                (proxy, method, arguments) -> method.getName().equals("init")
                        ? method.invoke(real, recording((ProcessingEnvironment) arguments[0], origins))
                        : method.invoke(real, arguments));

        Javac.generated(Javac.with(Sources.WITH_DAGGER, wrapped).compile(Sources.load("golden/input")));

        assertThat(origins)
                .containsExactly(
                        "shop.AppPoolsCustomizer", "[shop.AppPools]",
                        "shop.AppPoolsModule", "[shop.AppPools]",
                        "shop.InvoicesAsync", "[shop.Invoices]",
                        "shop.ReportsSchedule", "[shop.Reports]",
                        "shop.SmtpMailerAsync", "[shop.SmtpMailer]",
                        "shop.SmtpMailerProxy", "[shop.SmtpMailer]");
    }

    @Test
    void theProcessorIsRegisteredAsAServiceAndAsIsolating() throws IOException {
        File home = Sources.locate(BobbinProcessor.class).get(0);
        String name = BobbinProcessor.class.getName();

        assertThat(Files.readAllLines(home.toPath().resolve("META-INF/services/" + Processor.class.getName())))
                .containsExactly(name);
        assertThat(Files.readAllLines(home.toPath().resolve("META-INF/gradle/incremental.annotation.processors")))
                .containsExactly(name + ",isolating");
    }

    private static ProcessingEnvironment recording(ProcessingEnvironment environment, Map<String, String> origins) {
        Filer filer = wrap(Filer.class, (proxy, method, arguments) -> {
            origins.put(arguments[0].toString(), Arrays.toString((Element[]) arguments[1]));
            return method.invoke(environment.getFiler(), arguments);
        });
        return wrap(
                ProcessingEnvironment.class,
                (proxy, method, arguments) ->
                        method.getName().equals("getFiler") ? filer : method.invoke(environment, arguments));
    }

    private static <T> T wrap(Class<T> type, InvocationHandler handler) {
        return type.cast(java.lang.reflect.Proxy.newProxyInstance(
                BuildsTest.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private Path write(String path, String text) throws IOException {
        return Sources.write(folder.resolve("src"), path, text);
    }

    /** Compiles only the given files, with earlier output on the class path and source path. Returns the messages. */
    private String build(Path... files) throws IOException {
        String classPath = Sources.join(Sources.WITHOUT_DAGGER) + File.pathSeparator + classes;
        return javac(
                List.of("-implicit:class", "-cp", classPath, "-sourcepath", generated.toString()),
                new BobbinProcessor(),
                files);
    }

    private String javac(List<String> paths, Processor processor, Path... files) throws IOException {
        List<String> options = new ArrayList<>(paths);
        options.addAll(List.of("-Xlint:all,-processing", "-d", classes.toString(), "-s", generated.toString()));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StringWriter log = new StringWriter();
        try (StandardJavaFileManager manager = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            JavaCompiler.CompilationTask task =
                    javac.getTask(log, manager, null, options, null, manager.getJavaFileObjects(files));
            task.setProcessors(List.of(processor));
            assertWithMessage("%s", log)
                    .that(task.call())
                    .isEqualTo(!log.toString().contains("error"));
        }
        return log.toString();
    }
}
