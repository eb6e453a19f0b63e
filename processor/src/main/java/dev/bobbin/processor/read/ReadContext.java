package dev.bobbin.processor.read;

import dev.bobbin.processor.model.ReferencedTypes;
import dev.bobbin.processor.model.Source;
import javax.lang.model.element.TypeElement;

/** What the readers of a facade, a proxy and a schedule all start from. Each generated class has its own. */
record ReadContext(Round round, Source source, Members members, TypeCopier copier, ReferencedTypes references) {
    static ReadContext of(Round round, TypeElement type) {
        ReferencedTypes references = ReferencedTypes.none();
        TypeCopier copier = new TypeCopier(round, type, references);
        Source source = SourceReader.read(round, type, copier);
        return new ReadContext(round, source, new Members(round, type, references), copier, references);
    }

    SignatureReader signature(Declaration declaration) {
        return new SignatureReader(round, source, copier, declaration);
    }
}
