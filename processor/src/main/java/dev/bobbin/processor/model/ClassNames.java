package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * The names of the classes that are generated for one type.
 *
 * @param chosen the members of its {@code @GeneratedNames} that are set
 */
public record ClassNames(ClassName source, List<Member<String>> chosen) {
    /** Identifiers that may name anything but a type. */
    private static final Set<String> RESTRICTED = Set.of("var", "yield", "record", "sealed", "permits");

    /** The name of the class of this kind. */
    public ClassName of(OutputKind kind) {
        return name(kind.member, kind.suffix);
    }

    /** The name of the Dagger module. */
    public ClassName module() {
        return name("module", "Module");
    }

    /** Whether a class can have this name. One that cannot is reported, and meanwhile the usual name stands. */
    public static boolean isValid(Member<String> member) {
        String name = member.value().strip();
        return SourceVersion.isName(name) && !name.contains(".") && !RESTRICTED.contains(name);
    }

    /** Whether another of the classes has this name too. */
    public boolean isUsedTwice(Member<String> member) {
        return Stream.concat(Stream.of(OutputKind.values()).map(this::of), Stream.of(module()))
                        .filter(name -> name.simpleName().equals(member.value().strip()))
                        .count()
                > 1;
    }

    private ClassName name(String member, String suffix) {
        return ClassName.get(
                source.packageName(),
                chosen.stream()
                        .filter(one -> one.name().equals(member) && isValid(one))
                        .map(one -> one.value().strip())
                        .findAny()
                        .orElse(String.join("_", source.simpleNames()) + suffix));
    }
}
