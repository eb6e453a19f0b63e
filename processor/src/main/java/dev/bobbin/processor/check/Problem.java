package dev.bobbin.processor.check;

import dev.bobbin.processor.model.Site;
import java.util.Locale;
import javax.tools.Diagnostic;

/** Every message of the processor. Each names the thing, the cause and the way out. */
public enum Problem {
    UNRESOLVED("%s cannot be generated, because %s does not resolve. Fix the import or the dependency, or the"
            + " processor that should generate it."),
    NO_RUNTIME("%s needs Bobbin's runtime, which this code cannot read. Add a dependency on dev.bobbin:bobbin-runtime"
            + " (or bobbin-dagger), and in a module \"requires dev.bobbin.runtime\" (or dev.bobbin.dagger)."),
    HIDDEN_TYPE("%s has to name %s, which is private or hidden in another package. Make it visible to this package."),
    ANNOTATION_TYPE("%s is an annotation type, and Bobbin's annotations do not work through other annotations. Put"
            + " them on the class or method itself."),
    LOCAL_CLASS("@%s has no effect in a local or anonymous class, which generated code cannot name. Move the class"
            + " out to a member or top-level class."),
    NAME_TAKEN("%s cannot be generated for %s, because a type of that name already exists. Rename one of the two; if"
            + " the other is left over from an earlier build, clean the build."),
    NAME_SHARED("%s would be generated for both %s and %s. Rename one of them."),
    STALE_INPUT("%s is out of date, and cannot be replaced because the compiler was given it as a source file. Delete"
            + " it, and keep generated sources out of the compiler's input."),
    CANNOT_WRITE("%s could not be written: %s. Check the folder for generated sources."),
    TOO_MANY_POOLS("%s would take %d pools, more than a constructor has room for. Split %s."),
    SELF_INJECTION("%1$s injects %2$s, which in turn needs %1$s: a dependency cycle. Use Provider<%2$s> instead."),

    PRIVATE_METHOD("@%s method %s is private, so %s cannot call it. Make it package-private or public."),
    STATIC_METHOD("@%s method %s is static, but %s calls methods on an instance. Make it an instance method."),
    PROTECTED_METHOD("@%s method %s is protected and in another package, so %s cannot call it. Override it in %s, or"
            + " make it public."),
    RIVAL_SETTINGS("%1$s inherits %2$s() with different @%3$s settings from %4$s. Override it in %1$s with an @%3$s of"
            + " its own."),
    BAD_VALUE("@%s has an invalid %s. %s"),
    ZERO_DURATION("@%s has a %s of zero. %s"),

    NO_ASYNC_METHODS("@Async on %s applies to nothing: it covers the public instance methods that the type itself"
            + " declares, and there are none. Make the methods public, or put @Async on each."),
    RESERVED_SIGNATURE("%s would clash with %s in %s. Rename it."),
    STRAY_KEY("@OrderedBy has no effect here, because %s is not a parameter of an @Async method. Add @Async to the"
            + " method, or remove @OrderedBy."),
    SEVERAL_KEYS("%s has more than one @OrderedBy parameter, but a call has one key. Keep one, or pass a record of the"
            + " values."),
    ARRAY_KEY("The @OrderedBy parameter %s of %s is an array, and arrays with equal contents are not equal keys. Use a"
            + " List, a String or a record."),

    PROXY_OF_INTERFACE("@AsyncProxy is on the interface %s, but a proxy stands in for a class. Put it on the class that"
            + " implements the interface."),
    PROXY_WITHOUT_INTERFACE("@AsyncProxy class %s implements no interface that a proxy could implement. Add one, or"
            + " remove @AsyncProxy and call %s."),
    PROXY_WITHOUT_ASYNC("No method of the interfaces of @AsyncProxy class %s is asynchronous, so its proxy would do"
            + " nothing. Add @Async to one, or remove @AsyncProxy."),
    PROXY_OF_SEALED("%s cannot implement the sealed interface %s. Unseal it, or remove @AsyncProxy and call %s."),
    PROXY_HIDES_TYPE("%s cannot name the type %s of the unnamed package, because it inherits a member type of that name"
            + " from an interface. Move the type into a package, or rename one of the two."),
    PROXY_RETURN_TYPE("%s returns %s, which %s cannot supply before the call has run. Return void, Future,"
            + " CompletionStage or CompletableFuture, or remove @Async from the method."),

    JOB_WITH_PARAMETERS(
            "@Scheduled method %s has parameters, and a schedule has no arguments to give it. Remove them."),
    NO_TRIGGER("@Scheduled on %s does not say when to run. Give one of fixedRate, fixedDelay and cron."),
    SEVERAL_TRIGGERS("@Scheduled on %s gives %s. Keep one."),
    ZONE_WITHOUT_CRON("@Scheduled on %s has a zone, which only cron uses. Remove it, or use cron."),
    UNSCOPED_SCHEDULE("%1$s has @Scheduled methods but no scope, so %2$s runs them on a different instance from the one"
            + " that other code is given. Add @Singleton, or another scope, to %1$s."),

    BAD_POOL("%s"),
    DUPLICATE_POOL("%s defines the pool %s twice. Merge the two definitions.");

    private final String format;

    Problem(String format) {
        this.format = format;
    }

    /** This problem, at a place in the user's code. */
    public Finding at(Site site, Object... details) {
        return new Finding(
                this == UNSCOPED_SCHEDULE ? Diagnostic.Kind.WARNING : Diagnostic.Kind.ERROR, message(details), site);
    }

    String message(Object... details) {
        return String.format(Locale.ROOT, format, details);
    }
}
