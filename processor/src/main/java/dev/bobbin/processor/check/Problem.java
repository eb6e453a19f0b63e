package dev.bobbin.processor.check;

import dev.bobbin.processor.model.Location;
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
    NAME_TAKEN("%s cannot be generated for %s, because a type of that name already exists. Choose another with"
            + " @GeneratedNames; if that type is left over from an earlier build, clean the build."),
    BAD_CLASS_NAME("@GeneratedNames has the %s %s, which cannot name a class. Give one identifier, without a package."),
    CLASS_NAME_TWICE("%s would name two of the classes that are generated for %s. Give each a name of its own."),
    NAME_SHARED("%s would be generated for both %s and %s. Give one another name with @GeneratedNames."),
    STALE_INPUT("%s is out of date, and cannot be replaced because the compiler was given it as a source file. Delete"
            + " it, and keep generated sources out of the compiler's input."),
    CANNOT_WRITE("%s could not be written: %s. Check the folder for generated sources."),
    TOO_MANY_POOLS("%s would take %d pools, more than a constructor has room for. Split %s."),
    SELF_INJECTION("%1$s injects %2$s, which in turn needs %1$s: a dependency cycle. Use Provider<%2$s> instead."),

    PRIVATE_METHOD("%s method %s is private, so %s cannot call it. Make it package-private or public."),
    STATIC_METHOD("%s method %s is static, but %s calls methods on an instance. Make it an instance method."),
    PROTECTED_METHOD("%s method %s is protected and in another package, so %s cannot call it. Override it in %s, or"
            + " make it public."),
    SUSPEND_FUNCTION("%s function %s is suspend, and would leave its pool at the first suspension. Annotate a plain"
            + " function that calls it in runBlocking { }, or that returns scope.future { }."),
    HIDDEN_FUNCTION("@%s function %s.%s() is hidden from Java, so generated code cannot call it: it takes or returns a"
            + " value class or Result, has a name that Java forbids, or is synthetic. Give it a @JvmName, or annotate"
            + " a plain function that calls it."),
    CONFLICTING_SETTINGS(
            "%1$s inherits %2$s() with different @%3$s settings from %4$s. Override it in %1$s with an @%3$s of"
                    + " its own."),
    BOTH_FRAMEWORKS("Both Bobbin's @%2$s and Spring's @%3$s apply to %1$s, and neither framework knows of the other's"
            + " dispatch. Remove Spring's, or replace it with dev.bobbin.%3$s. It may be on the type, or inherited."),
    BAD_VALUE("@%s has an invalid %s. %s"),
    BROKEN_RULE("%s"),
    ZERO_DURATION("@%s has a %s of zero. %s"),

    NO_ASYNC_METHODS("@Async on %s applies to nothing: it covers the public instance methods that the type itself"
            + " declares, and there are none. Make the methods public, or put @Async on each."),
    RESERVED_SIGNATURE("%s would clash with %s in %s. Rename it."),
    UNUSED_KEY("@%1$s has no effect here, because %2$s is not a parameter of an @Async method. Add @Async to the"
            + " method, or remove @%1$s."),
    SEVERAL_KEYS("%s has more than one @%s parameter, but a call has one such key. Keep one, or pass a record of the"
            + " values."),
    ARRAY_KEY("The @%s parameter %s of %s is an array, and arrays with equal contents are not equal keys. Use a"
            + " List, a String or a record."),

    UNUSED_ON_METHOD("@%1$s has no effect on %2$s(), which is neither @Async nor @Scheduled. Add one of those, from"
            + " dev.bobbin, or remove @%1$s."),
    UNUSED_ON_TYPE("@%1$s on %2$s applies to nothing: it covers the @Async and @Scheduled methods that the type itself"
            + " declares and that have no @%1$s of their own, and there are none. Put it on those methods, overriding"
            + " any that are inherited, or remove it."),
    UNUSED_LIMIT_KEY("@LimitedBy has no effect, because %s has neither a @Limit nor a @CircuitBreaker to keep per key."
            + " Add one, or remove @LimitedBy."),
    NO_FAILURES("@%s has an empty on, so no failure would count. List at least one type, or leave on out for every"
            + " Exception."),
    EXCEPT_COVERS_ON("@%s applies to %s, but its except takes all of those out again, because it lists %s. List only"
            + " narrower types in except."),
    RETRY_OF_ERROR("@Retry lists %s in on, but an Error is never retried. Remove it."),
    NO_RECOVER_METHOD("The @Retry of %s recovers with %s, but there is no such method.%s Fix the name, or declare: %s"),
    RECOVER_PARAMETERS(
            "No method %s() can recover %s: it needs the same parameters, and then the cause. Declare it as:" + " %s"),
    RECOVER_RESULT("%s() cannot recover %s, because its result cannot stand for that method's. Declare it as: %s"),
    SEVERAL_RECOVER_METHODS(
            "Several methods named %s could recover %s. Keep one, and tell the causes apart inside it."),
    EMPTY_LIMIT("@Limit limits nothing. Give concurrent, rate or both; methods that share a name each give the same"
            + " values."),
    BURST_WITHOUT_RATE("@Limit has a burst, which only a rate uses. Add a rate, or remove burst."),
    NAME_CLASH("%s and %s share the @%s named %s, but differ in %s. Declare it alike on both, or give them different"
            + " names."),

    UNUSED_BATCHED("@Batched has no effect on %s(), which is not @Async. Add @Async, or remove @Batched."),
    BATCH_PARAMETERS("@Batched method %s must take exactly one List, Set or Collection. If a call has several values,"
            + " make the element a record of them."),
    BATCH_RESULT("@Batched method %s must return void, a List in the elements' order, a Map by element, or a"
            + " CompletionStage of one of those."),
    BATCH_MAP_KEYS("@Batched method %s returns a Map whose keys are not its elements, so no call would find its result."
            + " Give the Map keys of type %s, or return a List in the elements' order."),
    GENERIC_BATCH("@Batched method %s has type parameters, but one batch serves calls that may each have other type"
            + " arguments. Remove them, or move them to the class."),
    KEYED_BATCH("@Batched method %1$s cannot have a key, because one batch serves many calls. Remove @%2$s."),

    DURABLE_RESULT("@Durable method %s returns a result, but it may run on another node and days later, where nobody"
            + " waits for one. Return void or a CompletionStage<Void>."),
    DURABLE_PARAMETER(
            "The parameter %s of @Durable method %s cannot be stored as JSON and read back, because its type is"
                    + " or holds %s. Pass plain data of a concrete type, such as a record or an id."),
    DURABLE_WITHOUT_NAMES(
            "@Durable method %s stores its arguments by name, but is inherited from a class file that lacks"
                    + " its parameters' names. Compile that class with -parameters, or override the method."),
    DURABLE_AWAITABLE(
            "@Durable method %s cannot be awaitable, because its call may run on another node. Remove" + " awaitable."),
    DURABLE_ORDERED("@Durable method %s cannot have an @OrderedBy key, because stored calls run on several nodes, in no"
            + " fixed order. Remove one of the two."),
    DURABLE_BATCHED(
            "@Durable method %s cannot be @Batched, because each stored call succeeds or fails on its own. Remove"
                    + " one of the two."),
    DURABLE_NAME_SHARED("%s and another @Durable method, %s, would both be stored as %s. Give each overload its own"
            + " @Durable(name = ...)."),

    PROXY_OF_DURABLE("%s is @Durable, so %s has no future to return for it. Make the interface's method void, or remove"
            + " it from the interface and call it on %s."),
    PROXY_OF_INTERFACE("@AsyncProxy is on the interface %s, but a proxy stands in for a class. Put it on the class that"
            + " implements the interface."),
    PROXY_WITHOUT_INTERFACE("@AsyncProxy class %s implements no interface that a proxy could implement. Add one, or"
            + " remove @AsyncProxy and call %s."),
    PROXY_WITHOUT_ASYNC("No method of the interfaces of @AsyncProxy class %s is asynchronous, so its proxy would do"
            + " nothing. Add @Async to one, or remove @AsyncProxy."),
    PROXY_OF_SEALED("%s cannot implement the sealed interface %s. Unseal it, or remove @AsyncProxy and call %s."),
    PROXY_HIDES_TYPE("%s cannot name the type %s of the unnamed package, because it inherits a member type of that name"
            + " from an interface. Move the type into a package, or rename one of the two."),
    PROXY_OF_BATCH("%s is @Batched, so its calls take one element, but %s has to take the whole collection. Remove the"
            + " method from the interface and call it on %s, or remove @Batched."),
    PROXY_RETURN_TYPE("%s returns %s, which %s cannot supply before the call has run. Return void, Future,"
            + " CompletionStage or CompletableFuture, or remove @Async from the method."),

    LIMIT_OF_LONE_JOB(
            "@Limit has no effect on %s: a job never overlaps itself, so concurrent holds nothing back. Give it a"
                    + " rate, or a name that it shares with other methods, or remove it."),
    JOB_WITH_PARAMETERS(
            "@Scheduled method %s has parameters, and a schedule has no arguments to give it. Remove them."),
    NO_TRIGGER("@Scheduled on %s does not say when to run. Give one of fixedRate, fixedDelay and cron."),
    SEVERAL_TRIGGERS("@Scheduled on %s gives %s. Keep one."),
    ZONE_WITHOUT_CRON("@Scheduled on %s has a zone, which only cron uses. Remove it, or use cron."),
    QUARTZ_WEEKDAYS("The cron expression %s has a ? as Quartz's do, but Quartz's Sunday is 1 and Bobbin's is 0 or 7, so"
            + " a copied job runs a day late. Name the days: %s for Quartz's, or %s for those that it runs on now."),
    UNSCOPED_SCHEDULE("%1$s has @Scheduled methods but no scope, so %2$s runs them on a different instance from the one"
            + " that other code is given. Add @Singleton, or another scope, to %1$s."),

    DUPLICATE_POOL("%s defines the pool %s twice. Merge the two definitions.");

    private final String format;

    Problem(String format) {
        this.format = format;
    }

    /** This problem, at a place in the user's code. */
    public Finding at(Location location, Object... details) {
        return new Finding(
                this == UNSCOPED_SCHEDULE || this == QUARTZ_WEEKDAYS ? Diagnostic.Kind.WARNING : Diagnostic.Kind.ERROR,
                message(details),
                location);
    }

    String message(Object... details) {
        return String.format(Locale.ROOT, format, details);
    }
}
