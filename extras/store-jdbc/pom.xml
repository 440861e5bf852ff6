<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.skillopt</groupId>
    <artifactId>skillopt-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>store-jdbc</artifactId>
  <description>Keeps state and memory in a database.</description>

  <properties>
    <module.name>io.skillopt.store.jdbc</module.name>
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
      <groupId>io.skillopt</groupId>
      <artifactId>skillopt-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
