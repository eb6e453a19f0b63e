package dev.bobbin.processor.read;

import dev.bobbin.processor.model.Location;
import dev.bobbin.processor.model.PoolValues;
import dev.bobbin.processor.model.Pools;
import dev.bobbin.processor.model.ReferencedTypes;
import dev.bobbin.processor.model.Source;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;

/** Reads the {@code @Pool} definitions on a type. */
final class PoolsReader {
    private PoolsReader() {}

    static Pools read(Round round, TypeElement type) {
        // The generated classes do not use the type, so whatever it mentions is of no concern to them.
        Source source = SourceReader.read(round, type, new TypeCopier(round, type, ReferencedTypes.none()));
        ReferencedTypes references = ReferencedTypes.none();
        SourceReader.classNames(type, new TypeCopier(round, type, references)); // They do wait for their own names.
        List<Object> uses = new ArrayList<>();
        for (AnnotationMirror annotation : type.getAnnotationMirrors()) {
            String name = Annotations.typeOf(annotation).getQualifiedName().toString();
            if (name.equals(Annotations.POOL)) {
                uses.add(annotation);
            } else if (name.equals(Annotations.POOL_LIST)) {
                uses.addAll(Annotations.values(annotation));
            }
        }
        List<PoolValues> definitions = new ArrayList<>();
        for (Object use : uses) {
            if (use instanceof AnnotationMirror pool) {
                definitions.add(new AnnotationValues(
                                pool, new Location(type, pool, null), new TypeCopier(round, type, references))
                        .pool());
            } else {
                references.unresolved().add(new ReferencedTypes.Use("a @Pool", Location.of(type)));
            }
        }
        return new Pools(source, references, definitions);
    }
}
