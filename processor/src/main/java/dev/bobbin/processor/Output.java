package dev.bobbin.processor;

import com.palantir.javapoet.ClassName;
import dev.bobbin.processor.check.Finding;
import dev.bobbin.processor.check.Problem;
import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.Plan;
import dev.bobbin.processor.model.Source;
import dev.bobbin.processor.read.Round;
import dev.bobbin.processor.write.IndexEntry;
import dev.bobbin.processor.write.SourceFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Saves one round's generated files, without ever replacing a class that is someone else's. */
final class Output {
    private final ProcessingEnvironment environment;
    private final Filer filer;
    private final Round round;
    private final Map<String, String> saved = new HashMap<>();
    private final Map<String, Boolean> exists = new HashMap<>();

    Output(ProcessingEnvironment environment, Round round) {
        this.environment = environment;
        this.filer = environment.getFiler();
        this.round = round;
    }

    /** Writes and saves the plan's files, and returns whatever prevented that. */
    List<Finding> save(Plan plan) {
        Source source = plan.source();
        List<Finding> findings = new ArrayList<>();
        for (SourceFile file : SourceFile.of(plan, simpleName -> inPackage(source, simpleName))) {
            save(file, source).ifPresent(findings::add);
        }
        if (findings.isEmpty()) {
            save(IndexEntry.of(plan), source).ifPresent(findings::add);
        }
        return findings;
    }

    private Optional<Finding> save(IndexEntry entry, Source source) {
        try (OutputStream out = createResource(entry.path(), source).openOutputStream()) {
            out.write(entry.text().getBytes(StandardCharsets.UTF_8));
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(Problem.CANNOT_WRITE.at(
                    Location.of(source.element()), entry.path(), String.valueOf(e.getMessage())));
        }
    }

    /** javac demands a module's name if it compiles several, forbids one otherwise, and does not say which it is doing. */
    private FileObject createResource(String path, Source source) throws IOException {
        try {
            return filer.createResource(StandardLocation.CLASS_OUTPUT, "", path, source.element());
        } catch (FilerException e) {
            String module = round.moduleName(source.element());
            if (module.isEmpty()) {
                throw e;
            }
            return filer.createResource(StandardLocation.CLASS_OUTPUT, module + "/", path, source.element());
        }
    }

    private boolean inPackage(Source source, String simpleName) {
        ClassName name = ClassName.get(source.name().packageName(), simpleName);
        return exists.computeIfAbsent(key(source, name), unused -> round.find(source.element(), name) != null);
    }

    private String key(Source source, ClassName name) {
        return round.moduleName(source.element()) + "/" + name.canonicalName();
    }

    private Optional<Finding> save(SourceFile file, Source source) {
        Location location = Location.of(source.element());
        String name = file.name().simpleName();
        String origin = source.name().canonicalName();
        // A build of only the changed files shows the others as classes, which the filer would let us overwrite.
        TypeElement existing = round.find(source.element(), file.name());
        String owner = existing == null ? saved.get(key(source, file.name())) : Round.generatedFrom(existing);
        if (existing != null && owner == null) {
            return Optional.of(Problem.NAME_TAKEN.at(location, name, source.label()));
        }
        if (owner != null && !owner.equals(origin) && round.find(round.moduleName(source.element()), owner) != null) {
            return Optional.of(Problem.NAME_SHARED.at(location, name, owner, origin));
        }
        saved.put(key(source, file.name()), origin);
        try (Writer writer = filer.createSourceFile(
                        file.name().canonicalName(), Gradle.origins(environment, source.element()))
                .openWriter()) {
            writer.write(file.text());
            return Optional.empty();
        } catch (IOException e) {
            if (e instanceof FilerException && existing != null) {
                return isUpToDate(file) ? Optional.empty() : Optional.of(Problem.STALE_INPUT.at(location, name));
            }
            return Optional.of(Problem.CANNOT_WRITE.at(location, name, String.valueOf(e.getMessage())));
        }
    }

    private boolean isUpToDate(SourceFile file) {
        try {
            return file.text()
                    .contentEquals(filer.getResource(
                                    StandardLocation.SOURCE_OUTPUT,
                                    file.name().packageName(),
                                    file.name().simpleName() + ".java")
                            .getCharContent(true));
        } catch (IOException e) {
            return false; // The earlier copy is kept somewhere else, so it cannot be compared.
        }
    }
}
