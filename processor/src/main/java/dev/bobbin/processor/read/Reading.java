package dev.bobbin.processor.read;

import dev.bobbin.processor.model.Mentions;
import dev.bobbin.processor.model.Source;
import javax.lang.model.element.TypeElement;

/** What the readers of a facade, a proxy and a schedule all start from. Each product has its own. */
record Reading(Round round, Source source, Members members, TypeCopier copier, Mentions mentions) {
    static Reading of(Round round, TypeElement type) {
        Mentions mentions = Mentions.none();
        TypeCopier copier = new TypeCopier(round, type, mentions);
        Source source = SourceReader.read(round, type, copier);
        return new Reading(round, source, new Members(round, type, mentions), copier, mentions);
    }

    SignatureReader signature(Declaration declaration) {
        return new SignatureReader(round, source, copier, declaration);
    }
}
