<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.skillopt</groupId>
    <artifactId>skillopt-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>skillopt-core</artifactId>
  <description>The night, and the facade that embedders call.</description>

  <properties>
    <module.name>io.skillopt.core</module.name>
    <javadoc.classpath>false</javadoc.classpath>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.skillopt</groupId>
      <artifactId>skillopt-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.skillopt</groupId>
      <artifactId>skillopt-support</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
    </dependency>
    <dependency>
      <groupId>io.skillopt</groupId>
      <artifactId>skillopt-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-inference</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
