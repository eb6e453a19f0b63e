<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd"
         child.project.url.inherit.append.path="false">
  <modelVersion>4.0.0</modelVersion>

  <!-- The parent of the root pom, not its child: so it inherits no versions of other libraries to impose on those who
       import it, and naming one of its profiles leaves the root's default profiles on. -->
  <groupId>dev.bobbin</groupId>
  <artifactId>bobbin-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Bobbin bill of materials</name>
  <description>One version for all of Bobbin's artifacts.</description>

  <!-- The release profile demands these properties, and writes their values into the published POMs. -->
  <url>${release.url}</url>
  <licenses>
    <license>
      <name>${release.license.name}</name>
      <url>${release.license.url}</url>
    </license>
  </licenses>
  <developers>
    <developer>
      <name>${release.developer.name}</name>
      <email>${release.developer.email}</email>
    </developer>
  </developers>
  <scm child.scm.connection.inherit.append.path="false" child.scm.developerConnection.inherit.append.path="false"
       child.scm.url.inherit.append.path="false">
    <connection>scm:git:${release.repository}</connection>
    <developerConnection>scm:git:${release.repository}</developerConnection>
    <url>${release.repository}</url>
  </scm>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Tests with this tag take many seconds, or need a server or a browser. -->
    <excludedGroups>slow</excludedGroups>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.bobbin</groupId>
        <artifactId>bobbin-annotations</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.bobbin</groupId>
        <artifactId>bobbin-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.bobbin</groupId>
        <artifactId>bobbin-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.bobbin</groupId>
        <artifactId>bobbin-dagger</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.bobbin</groupId>
        <artifactId>bobbin-durable</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.bobbin</groupId>
        <artifactId>bobbin-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.bobbin</groupId>
        <artifactId>bobbin-opentelemetry</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.bobbin</groupId>
        <artifactId>bobbin-testing</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.bobbin</groupId>
        <artifactId>bobbin-console</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.bobbin</groupId>
        <artifactId>bobbin-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.4.0</version>
          <executions>
            <execution>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
          <configuration>
            <doclint>all,-missing</doclint>
            <quiet>true</quiet>
            <detectOfflineLinks>false</detectOfflineLinks>
          </configuration>
          <executions>
            <execution>
              <goals>
                <goal>jar</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Some modules add checks of their own to this profile. -->
    <profile>
      <id>slow</id>
      <properties>
        <excludedGroups/>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>release</id>
      <properties>
        <release.folder>${maven.multiModuleProjectDirectory}/target/release</release.folder>
        <maven.install.skip>true</maven.install.skip>
        <flatten.dependencyManagement>expand</flatten.dependencyManagement>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <version>3.6.3</version>
            <inherited>false</inherited>
            <executions>
              <execution>
                <goals>
                  <goal>enforce</goal>
                </goals>
                <configuration>
                  <rules>
                    <requireReleaseVersion>
                      <message>Maven Central takes no snapshot. Set the version first (see docs/releasing.md).</message>
                    </requireReleaseVersion>
                    <requireProperty>
                      <property>release.url</property>
                      <regex>https://\S+</regex>
                      <message>Maven Central requires the project's home page. Give it with -Drelease.url=... (see docs/releasing.md).</message>
                      <regexMessage>release.url must be an https:// address.</regexMessage>
                    </requireProperty>
                    <requireProperty>
                      <property>release.repository</property>
                      <regex>https://\S+</regex>
                      <message>Maven Central requires the address of the project's Git repository. Give it with -Drelease.repository=... (see docs/releasing.md).</message>
                      <regexMessage>release.repository must be an https:// address.</regexMessage>
                    </requireProperty>
                    <requireProperty>
                      <property>release.license.name</property>
                      <regex>.*\S.*</regex>
                      <message>Maven Central requires the licence's name. Give it with -Drelease.license.name=... (see docs/releasing.md).</message>
                      <regexMessage>release.license.name must be a name.</regexMessage>
                    </requireProperty>
                    <requireProperty>
                      <property>release.license.url</property>
                      <regex>https://\S+</regex>
                      <message>Maven Central requires the address of the licence's text. Give it with -Drelease.license.url=... (see docs/releasing.md).</message>
                      <regexMessage>release.license.url must be an https:// address.</regexMessage>
                    </requireProperty>
                    <requireProperty>
                      <property>release.developer.name</property>
                      <regex>.*\S.*</regex>
                      <message>Maven Central requires a developer's or a team's name. Give it with -Drelease.developer.name=... (see docs/releasing.md).</message>
                      <regexMessage>release.developer.name must be a name.</regexMessage>
                    </requireProperty>
                    <requireProperty>
                      <property>release.developer.email</property>
                      <regex>\S+@\S+</regex>
                      <message>Maven Central requires the developer's email address. Give it with -Drelease.developer.email=... (see docs/releasing.md).</message>
                      <regexMessage>release.developer.email must be an email address.</regexMessage>
                    </requireProperty>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- Each published POM stands alone: no parent, no build, and no property left to resolve. -->
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>flatten-maven-plugin</artifactId>
            <version>1.7.3</version>
            <configuration>
              <flattenMode>ossrh</flattenMode>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <updatePomFile>true</updatePomFile>
              <pomElements>
                <dependencyManagement>${flatten.dependencyManagement}</dependencyManagement>
              </pomElements>
            </configuration>
            <executions>
              <execution>
                <phase>process-resources</phase>
                <goals>
                  <goal>flatten</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
          </plugin>
          <plugin>
            <artifactId>maven-deploy-plugin</artifactId>
            <version>3.2.0</version>
            <configuration>
              <altDeploymentRepository>release::file://${release.folder}</altDeploymentRepository>
              <deployAtEnd>true</deployAtEnd>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
