<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>consumer</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent/pom.xml</relativePath>
  </parent>

  <artifactId>ecj</artifactId>
  <description>The sources of the plain build, under the Eclipse compiler.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bobbin</groupId>
      <artifactId>bobbin-runtime</artifactId>
      <version>${bobbin.version}</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>@project.basedir@/src/it/plain/src/main/java</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerId>eclipse</compilerId>
          <compilerArgs combine.self="override"/>
        </configuration>
        <dependencies>
          <dependency>
            <groupId>org.codehaus.plexus</groupId>
            <artifactId>plexus-compiler-eclipse</artifactId>
            <!-- Later ones are built for Java 17, which the injector of Maven 3.8 cannot read. -->
            <version>2.13.0</version>
          </dependency>
          <dependency>
            <groupId>org.eclipse.jdt</groupId>
            <artifactId>ecj</artifactId>
            <version>3.46.100</version>
          </dependency>
          <!-- This version of the adapter passes annotationProcessorPaths in a way that ECJ ignores. -->
          <dependency>
            <groupId>dev.bobbin</groupId>
            <artifactId>bobbin-processor</artifactId>
            <version>${bobbin.version}</version>
          </dependency>
        </dependencies>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
