<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bobbin</groupId>
    <artifactId>bobbin-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>bobbin-stress</artifactId>
  <name>Bobbin benchmarks: stress</name>
  <description>Property tests, a soak, model checking and jcstress tests of the runtime.</description>

  <properties>
    <!-- The quick pass: a few seconds per test, in the JVM's usual mode only. -->
    <jcstress.options>-f 1 -fsm 1 -sc false -iters 3 -time 700 -jvmArgs -XX:+TieredCompilation</jcstress.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bobbin</groupId>
      <artifactId>bobbin-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.bobbin</groupId>
      <artifactId>bobbin-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <version>0.16</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jcstress</groupId>
              <artifactId>jcstress-core</artifactId>
              <version>0.16</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>-Xmx128m</argLine>
          <excludedGroups>model</excludedGroups>
          <!-- What jcstress generates is not for JUnit. -->
          <excludes>
            <exclude>**/race/**</exclude>
          </excludes>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>slow</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>one-processor</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <argLine>-Xmx128m -XX:ActiveProcessorCount=1</argLine>
                  <reportNameSuffix>one-processor</reportNameSuffix>
                </configuration>
              </execution>
              <execution>
                <id>many-processors</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <argLine>-Xmx128m -XX:ActiveProcessorCount=64 -XX:+UseSerialGC</argLine>
                  <reportNameSuffix>many-processors</reportNameSuffix>
                </configuration>
              </execution>
              <execution>
                <id>lincheck</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <!-- The number of scenarios is open, and Lincheck finds hangs by itself. -->
                  <argLine>-Xmx1g -Djdk.attach.allowAttachSelf=true -Djunit.jupiter.execution.timeout.mode=disabled</argLine>
                  <groups>model</groups>
                  <excludedGroups combine.self="override"/>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>jcstress</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${project.build.directory}</workingDirectory>
                  <classpathScope>test</classpathScope>
                  <!-- Short strides, because a state may hold a whole Bobbin. -->
                  <commandlineArgs>-cp %classpath org.openjdk.jcstress.Main -r jcstress -strideSize 64 -strideCount 8 ${jcstress.options}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
