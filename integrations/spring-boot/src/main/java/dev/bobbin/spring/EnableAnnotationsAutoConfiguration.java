package dev.bobbin.spring;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ConfigurationCondition;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.ResourcePatternUtils;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.core.type.classreading.CachingMetadataReaderFactory;
import org.springframework.core.type.classreading.MetadataReaderFactory;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.config.TaskManagementConfigUtils;
import org.springframework.util.ClassUtils;

/**
 * Turns on Spring's {@code @Async} and {@code @Scheduled} in an application that says nothing of them. One that has
 * {@code @EnableAsync} or {@code @EnableScheduling} anywhere stays in charge of it, even where a profile or a condition
 * switches that class off: that is how jobs are kept out of tests, or to one node.
 */
@AutoConfiguration(before = TaskSchedulingAutoConfiguration.class)
public final class EnableAnnotationsAutoConfiguration {
    EnableAnnotationsAutoConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @Conditional(NotDeclared.class)
    @EnableAsync
    static class Async {}

    @Configuration(proxyBeanMethods = false)
    @Conditional(NotDeclared.class)
    @EnableScheduling
    static class Scheduling {}

    /** Matches unless the application has the same {@code @Enable} annotation as the class that this is on. */
    static final class NotDeclared implements ConfigurationCondition {
        @Override
        public ConfigurationPhase getConfigurationPhase() {
            return ConfigurationPhase.REGISTER_BEAN;
        }

        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata own) {
            boolean async = own.isAnnotated(EnableAsync.class.getName());
            ConfigurableListableBeanFactory beans = Objects.requireNonNull(context.getBeanFactory());
            if (beans.containsBeanDefinition(
                    async
                            ? TaskManagementConfigUtils.ASYNC_ANNOTATION_PROCESSOR_BEAN_NAME
                            : TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME)) {
                return false;
            }
            String annotation = (async ? EnableAsync.class : EnableScheduling.class).getName();
            List<String> packages =
                    AutoConfigurationPackages.has(beans) ? AutoConfigurationPackages.get(beans) : List.of();
            return packages.stream().noneMatch(name -> isUsedIn(name, annotation, context));
        }

        private static boolean isUsedIn(String packageName, String annotation, ConditionContext context) {
            // The context has these classes cached from its component scan.
            MetadataReaderFactory classes = new CachingMetadataReaderFactory(context.getResourceLoader());
            String pattern = "classpath*:" + ClassUtils.convertClassNameToResourcePath(packageName) + "/**/*.class";
            try {
                for (Resource file : ResourcePatternUtils.getResourcePatternResolver(context.getResourceLoader())
                        .getResources(pattern)) {
                    if (classes.getMetadataReader(file).getAnnotationMetadata().isAnnotated(annotation)) {
                        return true;
                    }
                }
                return false;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
