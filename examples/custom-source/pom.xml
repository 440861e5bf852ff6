<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>custom-source</artifactId>
  <version>1.0</version>
  <description>A session source in one class.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <skillopt.version>0.1.0</skillopt.version>
    <skillopt.archive>${project.basedir}/../../skillopt-cli/target/skillopt-${skillopt.version}.tar.gz</skillopt.archive>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.skillopt</groupId>
        <artifactId>skillopt-bom</artifactId>
        <version>${skillopt.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.skillopt</groupId>
      <artifactId>skillopt-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
      <version>1.1.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.skillopt</groupId>
      <artifactId>skillopt-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.skillopt</groupId>
      <artifactId>backend-mock</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.skillopt</groupId>
      <artifactId>skillopt-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.auto.service</groupId>
              <artifactId>auto-service</artifactId>
              <version>1.1.1</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <!-- CommandLineIT tries the packaged jar in skillopt's archive. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <systemPropertyVariables>
            <skillopt.archive>${skillopt.archive}</skillopt.archive>
            <source.jar>${project.build.directory}/${project.build.finalName}.jar</source.jar>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
