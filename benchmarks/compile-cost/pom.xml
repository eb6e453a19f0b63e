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

  <artifactId>bobbin-compile-cost</artifactId>
  <name>Bobbin benchmarks: compile-cost</name>

  <profiles>
    <!-- mvn -q -pl benchmarks/compile-cost -am package -DskipTests -Pcompile-cost -->
    <profile>
      <id>compile-cost</id>
      <properties>
        <runs>3</runs>
      </properties>
      <dependencies>
        <dependency>
          <groupId>dev.bobbin</groupId>
          <artifactId>bobbin-processor</artifactId>
          <scope>runtime</scope>
        </dependency>
        <dependency>
          <groupId>dev.bobbin</groupId>
          <artifactId>bobbin-dagger</artifactId>
          <scope>runtime</scope>
        </dependency>
        <dependency>
          <groupId>com.google.dagger</groupId>
          <artifactId>dagger-compiler</artifactId>
          <version>${dagger.version}</version>
          <scope>runtime</scope>
        </dependency>
        <dependency>
          <groupId>io.micronaut</groupId>
          <artifactId>micronaut-context</artifactId>
          <version>${micronaut.version}</version>
          <scope>runtime</scope>
        </dependency>
        <dependency>
          <groupId>io.micronaut</groupId>
          <artifactId>micronaut-inject-java</artifactId>
          <version>${micronaut.version}</version>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>dev.bobbin.compilecost.CompileCost</argument>
                    <argument>${project.build.directory}/work</argument>
                    <argument>${runs}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
