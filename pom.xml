<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has the versions of Bobbin's own artifacts, and the profiles "slow" and "release". -->
  <parent>
    <groupId>dev.bobbin</groupId>
    <artifactId>bobbin-bom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>bom/pom.xml</relativePath>
  </parent>

  <artifactId>bobbin-parent</artifactId>
  <packaging>pom</packaging>

  <name>Bobbin</name>
  <description>Asynchronous Java methods with one annotation, on an executor of their own.</description>

  <!-- What the demo needs. The "everything" profile adds the rest. -->
  <modules>
    <module>bom</module>
    <module>annotations</module>
    <module>runtime</module>
    <module>processor</module>
    <module>integrations/dagger</module>
    <module>samples/quickstart</module>
  </modules>

  <properties>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <maven.compiler.release>17</maven.compiler.release>
    <!-- "exports" also objects to JSpecify's annotations, so the runtime's ExportsTest runs that lint instead. -->
    <javac.lint>all,-processing,-exports</javac.lint>
    <errorprone.options>-XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/generated-.*</errorprone.options>

    <!-- The published modules turn this off. They get source and Javadoc jars, and are part of a release. -->
    <unpublished>true</unpublished>
    <maven.source.skip>${unpublished}</maven.source.skip>
    <maven.javadoc.skip>${unpublished}</maven.javadoc.skip>
    <maven.deploy.skip>${unpublished}</maven.deploy.skip>
    <flatten.skip>${unpublished}</flatten.skip>
    <flatten.dependencyManagement>remove</flatten.dependencyManagement>

    <dagger.version>2.60.1</dagger.version>
    <postgresql.version>42.7.15</postgresql.version>
    <hikari.version>7.1.0</hikari.version>
    <micrometer.version>1.18.0</micrometer.version>
    <opentelemetry.version>1.68.0</opentelemetry.version>
    <logback.version>1.6.8</logback.version>
    <spring.version>7.1.0</spring.version>
    <micronaut.version>4.10.15</micronaut.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.truth</groupId>
      <artifactId>truth</artifactId>
      <version>1.4.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <showWarnings>true</showWarnings>
            <compilerArgs>
              <arg>-Xlint:${javac.lint}</arg>
              <!-- Plain concatenation keeps method-handle bootstraps out of start-up. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
          <executions>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <useModulePath>false</useModulePath>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <properties>
              <configurationParameters>
                junit.jupiter.execution.timeout.default = 120 s
                junit.jupiter.execution.timeout.threaddump.enabled = true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <!-- Naming a profile of this file turns the default ones off, which is what keeps the demo quick. -->
  <profiles>
    <profile>
      <id>everything</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <modules>
        <module>integrations/durable</module>
        <module>integrations/micrometer</module>
        <module>integrations/opentelemetry</module>
        <module>integrations/testing</module>
        <module>integrations/console</module>
        <module>integrations/spring-boot</module>
        <module>samples/tour</module>
        <module>samples/thumbnails</module>
        <module>samples/webhooks</module>
        <module>samples/crash</module>
        <module>samples/spring-boot</module>
        <module>benchmarks/scoreboard</module>
        <module>benchmarks/compile-cost</module>
        <module>benchmarks/durable</module>
        <module>benchmarks/spring-boot</module>
        <module>benchmarks/stress</module>
        <module>consumers</module>
      </modules>
    </profile>

    <profile>
      <id>checks</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.bobbin</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <!-- Tests drop futures on purpose: what becomes of an unread one is under test. -->
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=dev.bobbin -Xep:FutureReturnValueIgnored:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>demo</id>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>package</defaultGoal>
      </build>
    </profile>
  </profiles>
</project>
