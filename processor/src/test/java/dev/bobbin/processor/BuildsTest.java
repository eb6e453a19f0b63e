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
import org.gradle.WrappedEnvironment;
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

        assertThat(Sources.read(generated).get("p/BAsync.java"))
                .containsMatch("runRoute.executeKeyed\\((\\w+), null, .*\\1");
    }

    @Test
    void ecjReadsTheFailureTypesOfAParentThatWasCompiledEarlier(@TempDir Path root) throws IOException {
        Path out = Files.createDirectory(root.resolve("out"));
        Sources.write(root, "first/p/A.java", """
                package p;
                public class A {
                  public static class Busy extends java.io.IOException {}
                  @dev.bobbin.Async @dev.bobbin.Retry(on = Busy.class, except = java.util.zip.ZipException.class) public void run() {}
                }
                """);
        Sources.write(root, "second/q/B.java", "package q; public class B extends p.A {}");

        Ecj.compile(root.resolve("first"), out);
        Ecj.compile(root.resolve("second"), out);

        assertThat(Javac.flat(Sources.read(out).get("q/BAsync.java")))
                .contains(".on(List.of(A.Busy.class)) .except(List.of(ZipException.class))");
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
    void aModuleThatIsCompiledAloneGetsItsIndex() throws IOException {
        String log = javac(
                List.of("--module-path", Sources.join(Sources.WITHOUT_DAGGER)),
                new BobbinProcessor(),
                write("module-info.java", "module alone { requires dev.bobbin.runtime; }"),
                write("p/A.java", SERVICE.formatted("run()")));

        assertThat(log).isEmpty();
        assertThat(Files.readString(classes.resolve("BOBBIN-INF/p.A.facade"))).startsWith("p.AAsync");
    }

    @Test
    void underAWrappedEnvironmentEachFileHasOneOriginatingElement() throws IOException {
        Map<String, String> origins = new TreeMap<>();
        Processor wrapped = asUnderGradle(origins);

        Javac.generated(Javac.with(Sources.WITH_DAGGER, wrapped).compile(Sources.load("golden/input")));

        assertThat(origins)
                .containsExactly(
                        "BOBBIN-INF/shop.AppPools.pools", "[shop.AppPools]",
                        "BOBBIN-INF/shop.Hooks.facade", "[shop.Hooks]",
                        "BOBBIN-INF/shop.Invoices.facade", "[shop.Invoices]",
                        "BOBBIN-INF/shop.Receipts.facade", "[shop.Receipts]",
                        "BOBBIN-INF/shop.Receipts.schedule", "[shop.Receipts]",
                        "BOBBIN-INF/shop.Reports.schedule", "[shop.Reports]",
                        "BOBBIN-INF/shop.SmtpMailer.facade", "[shop.SmtpMailer]",
                        "BOBBIN-INF/shop.SmtpMailer.proxy", "[shop.SmtpMailer]",
                        "shop.AppPoolsCustomizer", "[shop.AppPools]",
                        "shop.AppPoolsModule", "[shop.AppPools]",
                        "shop.HooksAsync", "[shop.Hooks]",
                        "shop.InvoicesAsync", "[shop.Invoices]",
                        "shop.ReceiptsAsync", "[shop.Receipts]",
                        "shop.ReceiptsSchedule", "[shop.Receipts]",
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

    @Test
    void underGradleATypeThatUsesAnotherFilesConstantNamesNoOriginSoThatAllIsCompiled() {
        Map<String, String> origins = new TreeMap<>();

        Javac.generate(
                Javac.with(Sources.WITHOUT_DAGGER, asUnderGradle(origins)),
                "class K { static final String DB = \"db\"; static final int TRIES = 3; }",
                "class Direct { @Async(pool = K.DB) void run() {} }",
                "import static p.K.DB; @Async(pool = DB + \"-read\") class Imported { public void run() {} }",
                "class Derived { private static final String P = K.DB; @Async(pool = P) void run() {} }",
                "class Retried { @Async @Retry(attempts = K.TRIES) void run() {} }",
                "@Pool(name = \"a\") @Pool(name = K.DB) class Pools {}",
                """
                class Own {
                  static final String P = "db";
                  String other = K.DB;
                  @Async(pool = P, policy = Policy.BLOCK, priority = Integer.MAX_VALUE) @Deprecated(since = K.DB)
                  void run() { other = K.DB; }
                  static class Nested { @Async(pool = K.DB) void run() {} }
                }
                """);

        origins.keySet().removeIf(name -> !name.startsWith("p."));
        assertThat(origins)
                .containsExactly(
                        "p.DirectAsync", "[]",
                        "p.ImportedAsync", "[]",
                        "p.DerivedAsync", "[]",
                        "p.RetriedAsync", "[]",
                        "p.PoolsCustomizer", "[]",
                        "p.Own_NestedAsync", "[]",
                        "p.OwnAsync", "[p.Own]");
    }

    @Test
    void underGradleAnAnnotationInALocalClassIsReportedToo() {
        Javac.assertErrors(
                Javac.with(Sources.WITHOUT_DAGGER, asUnderGradle(new TreeMap<>())),
                "class A { Object o = new Object() { @Async void run() {} }; } // error: local or anonymous class");
    }

    private static Processor asUnderGradle(Map<String, String> origins) {
        Processor real = new BobbinProcessor();
        return wrap(
                Processor.class,
                (proxy, method, arguments) -> method.getName().equals("init")
                        ? method.invoke(real, recording((ProcessingEnvironment) arguments[0], origins))
                        : method.invoke(real, arguments));
    }

    private static ProcessingEnvironment recording(ProcessingEnvironment environment, Map<String, String> origins) {
        Filer filer = wrap(Filer.class, (proxy, method, arguments) -> {
            int last = arguments.length - 1;
            origins.put(arguments[last - 1].toString(), Arrays.toString((Element[]) arguments[last]));
            return method.invoke(environment.getFiler(), arguments);
        });
        return new WrappedEnvironment(environment, filer);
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
