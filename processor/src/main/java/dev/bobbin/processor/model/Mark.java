package dev.bobbin.processor.model;

import java.util.Map;
import javax.lang.model.element.AnnotationMirror;

/**
 * One use of one of Bobbin's annotations.
 *
 * @param values the members that were written out, with an enum constant as its name
 */
public record Mark(Site site, Map<String, Object> values) {
    /** The pool of an {@code @Async} or {@code @Scheduled}. */
    public String pool() {
        return text("pool", "io");
    }

    /** Whether the member was written out, as something other than empty text. */
    public boolean has(String member) {
        return !values.getOrDefault(member, "").equals("");
    }

    /** A text or enum member. */
    public String text(String member, String otherwise) {
        return (String) values.getOrDefault(member, otherwise);
    }

    /** A text member that is empty by default. */
    public String text(String member) {
        return text(member, "");
    }

    /** An {@code int} member, or zero. */
    public int integer(String member) {
        return ((Number) values.getOrDefault(member, 0)).intValue();
    }

    /** A {@code double} member, or zero. */
    public double real(String member) {
        return ((Number) values.getOrDefault(member, 0)).doubleValue();
    }

    /** A {@code boolean} member, or false. */
    public boolean flag(String member) {
        return (Boolean) values.getOrDefault(member, false);
    }

    /** Where the member is written, or failing that the annotation. */
    public Site site(String member) {
        AnnotationMirror annotation = site.annotation();
        if (annotation != null) {
            for (var entry : annotation.getElementValues().entrySet()) {
                if (entry.getKey().getSimpleName().contentEquals(member)) {
                    return new Site(site.element(), annotation, entry.getValue());
                }
            }
        }
        return site;
    }
}
