<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bobbin</groupId>
    <artifactId>bobbin-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>bobbin-runtime</artifactId>
  <name>Bobbin runtime</name>
  <description>Bobbin's executor: bounded pools, schedules, retries, limits and breakers, with no dependencies.</description>

  <properties>
    <unpublished>false</unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bobbin</groupId>
      <artifactId>bobbin-annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Default sizes, striping and spinning all depend on the number of processors. -->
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
                  <argLine>-XX:ActiveProcessorCount=1</argLine>
                  <reportNameSuffix>one-processor</reportNameSuffix>
                  <excludes>
                    <exclude>**/LayersTest.java</exclude>
                    <exclude>**/*$*</exclude>
                  </excludes>
                </configuration>
              </execution>
              <execution>
                <id>many-processors</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <argLine>-XX:ActiveProcessorCount=64</argLine>
                  <reportNameSuffix>many-processors</reportNameSuffix>
                  <excludes>
                    <exclude>**/LayersTest.java</exclude>
                    <exclude>**/*$*</exclude>
                  </excludes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
