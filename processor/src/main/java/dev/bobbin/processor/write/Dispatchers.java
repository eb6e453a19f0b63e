package dev.bobbin.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.bobbin.processor.model.RoutedMethod;
import java.util.ArrayList;
import java.util.List;

/** The dispatchers of one facade or schedule: one, unless it has too many methods for one {@code switch}. */
final class Dispatchers {
    private final Names names;
    private final List<DispatcherWriter> writers = new ArrayList<>();

    /** Takes the classes' names from {@code names}. */
    Dispatchers(Names names) {
        this.names = names;
    }

    /** Adds the method to a dispatcher, and returns the arguments that end its route there. */
    CodeBlock add(RoutedMethod method, MethodSpec.Builder constructor) {
        if (writers.isEmpty() || last().isFull()) {
            writers.add(new DispatcherWriter(names.take("Methods", "")));
            constructor.addStatement(last().instantiate());
        }
        return last().add(method);
    }

    private DispatcherWriter last() {
        return writers.get(writers.size() - 1);
    }

    List<TypeSpec> write() {
        return writers.stream().map(DispatcherWriter::write).toList();
    }
}
