package dev.bobbin.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import dev.bobbin.processor.model.Batch;
import dev.bobbin.processor.model.Batch.Gives;
import dev.bobbin.processor.model.Batch.Takes;
import dev.bobbin.processor.model.BatchedValues;
import dev.bobbin.processor.model.ReturnKind;
import dev.bobbin.processor.model.Signature;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the shape of a {@code @Batched} method, and derives the facade's method from it. */
final class BatchReader {
    private static final ClassName LIST = ClassName.get(List.class);
    private static final ClassName MAP = ClassName.get(Map.class);
    private static final Map<TypeName, Takes> COLLECTIONS =
            Map.of(LIST, Takes.LIST, ClassName.get(Collection.class), Takes.LIST, ClassName.get(Set.class), Takes.SET);

    private BatchReader() {}

    static Batch read(Round round, SignatureReader reader, BatchedValues values) {
        Signature method = reader.read();
        Returned returned = Returned.by(reader);
        Takes takes =
                method.erasure().size() == 1 ? COLLECTIONS.get(method.erasure().get(0)) : null;
        if (takes == null || reader.parameterType(0).resolve().mirror().getKind() != TypeKind.DECLARED) {
            return new Batch(values, Takes.SOMETHING_ELSE, Gives.NOTHING, method, returned.name());
        }
        TypeCopier copier = reader.copier();
        Ancestor elements = Ancestor.of(reader.parameterType(0).resolve(), false);
        ParameterSpec element = ParameterSpec.builder(
                        copier.copyArgument(elements, 0),
                        singular(method.parameters().get(0).name()))
                .build();
        ScopedType elementType = elements.argument(0);
        Signature entry = method.taking(element, elementType == null ? ClassName.OBJECT : elementType.erasure());

        boolean direct = returned.kind() != ReturnKind.FUTURE;
        ScopedType result = direct ? returned.type() : null;
        Ancestor list = result == null ? null : result.supertype(LIST);
        Ancestor map = result == null ? null : result.supertype(MAP);
        if (list != null) {
            return new Batch(values, takes, Gives.LIST, entry, copier.copyArgument(list, 0));
        } else if (map != null) {
            Gives gives = mayBeEqual(round, elementType, map.argument(0)) ? Gives.MAP : Gives.MAP_OF_OTHER_KEYS;
            return new Batch(values, takes, gives, entry, copier.copyArgument(map, 1));
        }
        Gives gives = direct && returned.isVoid() ? Gives.NOTHING : Gives.SOMETHING_ELSE;
        return new Batch(values, takes, gives, entry, returned.name());
    }

    private static boolean mayBeEqual(Round round, @Nullable ScopedType element, @Nullable ScopedType key) {
        if (element == null || key == null || element.erasure().equals(key.erasure())) {
            return true;
        }
        TypeMirror one = element.resolve().mirror();
        TypeMirror other = key.resolve().mirror();
        return round.isSubtype(one, other) || round.isSubtype(other, one);
    }

    /** The name for one element of a parameter: {@code id} for {@code ids}, and {@code element} if it is no plural. */
    private static String singular(String plural) {
        String name = plural.endsWith("ies")
                ? plural.replaceFirst("ies$", "y")
                : plural.replaceFirst("(?<=ss|x|ch|sh)es$|(?<![su])s$", "");
        return !name.equals(plural) && SourceVersion.isName(name) ? name : "element";
    }
}
