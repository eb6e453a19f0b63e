package dev.bobbin.spring;

import dev.bobbin.durable.DurableCalls;
import dev.bobbin.durable.DurableMetrics;
import java.nio.file.Path;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.AnyNestedCondition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.json.JsonMapper;

/** Keeps durable calls in the application's database, as JSON of its mapper, and in its transactions. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(DurableCalls.class)
@EnableConfigurationProperties(DurableProperties.class)
final class DurableConfiguration {
    /** After Flyway and Liquibase, which may create the tables, and reject a schema that has tables they do not know. */
    @Bean
    @ConditionalOnMissingBean
    @Conditional(HasDatabase.class)
    @DependsOnDatabaseInitialization
    DurableCalls bobbinDurableCalls(DurableProperties properties, BeanFactory beans) {
        DurableCalls.Builder builder = database(properties, beans).createTables(properties.createTables());
        Optional.ofNullable(properties.failoverAfter()).ifPresent(builder::failoverAfter);
        Optional.ofNullable(properties.unclaimedAlarm()).ifPresent(builder::unclaimedAlarm);
        Optional.ofNullable(properties.nodeName()).ifPresent(builder::nodeName);
        Optional.ofNullable(properties.maxArgumentBytes())
                .ifPresent(size -> builder.maxArgumentBytes(Math.toIntExact(size.toBytes())));
        JsonMapper mapper = beans.getBeanProvider(JsonMapper.class).getIfUnique();
        if (mapper != null) {
            builder.mapper(mapper);
        } else if (isPresent("com.fasterxml.jackson.databind.ObjectMapper")) {
            Jackson2Format.of(beans).ifPresent(builder::format);
        }
        return builder.build();
    }

    private static DurableCalls.Builder database(DurableProperties properties, BeanFactory beans) {
        if (properties.file() != null) {
            return DurableCalls.embedded(Path.of(properties.file()));
        }
        DataSource dataSource = beans.getBean(DataSource.class);
        return isPresent("org.springframework.jdbc.datasource.DataSourceUtils")
                ? SpringTransactions.builderOn(dataSource)
                : DurableCalls.builder(dataSource);
    }

    private static boolean isPresent(String type) {
        return ClassUtils.isPresent(type, DurableConfiguration.class.getClassLoader());
    }

    @Bean
    ApplicationListener<ApplicationReadyEvent> bobbinDurableStart(
            ObjectProvider<DurableCalls> durable, DurableProperties properties, ApplicationContext context) {
        return event -> {
            if (properties.run() && event.getApplicationContext().equals(context)) {
                durable.ifAvailable(DurableCalls::start);
            }
        };
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnBean(DurableCalls.class)
    DurableMetrics bobbinDurableMetrics(DurableCalls durable) {
        return new DurableMetrics(durable);
    }

    static final class HasDatabase extends AnyNestedCondition {
        HasDatabase() {
            super(ConfigurationPhase.REGISTER_BEAN);
        }

        @ConditionalOnBean(DataSource.class)
        static final class OfTheApplication {}

        @ConditionalOnProperty("bobbin.durable.file")
        static final class InAFile {}
    }
}
