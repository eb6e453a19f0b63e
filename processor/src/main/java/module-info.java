/** The annotation processor that writes facades, proxies, schedules and pool definitions. */
@SuppressWarnings("requires-automatic") // JavaPoet and AutoService have names, but no descriptors.
module dev.bobbin.processor {
    requires com.palantir.javapoet;
    requires dev.bobbin.annotations;
    requires java.compiler;
    requires static com.google.auto.service;
    requires static jdk.compiler;
    requires static org.jspecify;

    provides javax.annotation.processing.Processor with
            dev.bobbin.processor.BobbinProcessor;
}
