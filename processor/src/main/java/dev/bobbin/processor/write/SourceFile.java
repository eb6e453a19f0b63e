package dev.bobbin.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.processor.model.Facade;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.model.Pools;
import dev.bobbin.processor.model.Proxy;
import dev.bobbin.processor.model.Schedule;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The text of one generated class. */
public record SourceFile(ClassName name, String text) {
    private static final Pattern JAVA_LANG_IMPORT = Pattern.compile("import java\\.lang\\.(\\w+);\n");

    /**
     * Writes the files of a checked plan.
     *
     * @param inPackage whether the source's package has a type of the given simple name
     */
    public static List<SourceFile> of(Plan plan, Predicate<String> inPackage) {
        String packageName = plan.name().packageName();
        return classes(plan).stream()
                .map(type -> new SourceFile(
                        ClassName.get(packageName, Objects.requireNonNull(type.name())),
                        tidy(render(plan, type), inPackage)))
                .toList();
    }

    private static List<TypeSpec> classes(Plan plan) {
        if (plan instanceof Facade facade) {
            return List.of(FacadeWriter.write(facade));
        } else if (plan instanceof Proxy proxy) {
            return List.of(ProxyWriter.write(proxy));
        } else if (plan instanceof Schedule schedule) {
            return List.of(ScheduleWriter.write(schedule));
        }
        Pools pools = (Pools) plan;
        return pools.source().libraries().dagger()
                ? List.of(PoolsWriter.customizer(pools), PoolsWriter.module(pools))
                : List.of(PoolsWriter.customizer(pools));
    }

    private static String render(Plan plan, TypeSpec type) {
        String packageName = plan.name().packageName();
        if (plan instanceof Proxy proxy && !proxy.shadowedTypes().isEmpty()) {
            // JavaPoet never qualifies a type of the file's own package, so it must not know which that is.
            String ownImport = "import " + Pattern.quote(packageName) + "\\.[^.;]+;\n";
            return "package " + packageName + ";\n\n" + render("", type).replaceAll(ownImport, "");
        }
        return render(packageName, type);
    }

    private static String render(String packageName, TypeSpec type) {
        return JavaFile.builder(packageName, type).indent("    ").build().toString();
    }

    private static String tidy(String text, Predicate<String> inPackage) {
        // An import from java.lang matters only where the user's package has a String or an Override of its own.
        return escape(JAVA_LANG_IMPORT.matcher(text).replaceAll(line -> inPackage.test(line.group(1)) ? "$0" : ""));
    }

    /** ASCII means the same in whatever encoding the compiler writes and reads the file. */
    private static String escape(String text) {
        StringBuilder ascii = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < 128) {
                ascii.append(c);
            } else {
                ascii.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
        return ascii.toString();
    }
}
