<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.skillopt</groupId>
    <artifactId>skillopt-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>skillopt-support</artifactId>
  <description>Internal plumbing that skillopt's own jars share. It is no API.</description>

  <properties>
    <module.name>io.skillopt.support</module.name>
    <javadoc.classpath>false</javadoc.classpath>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.skillopt</groupId>
      <artifactId>skillopt-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
  </dependencies>
</project>
