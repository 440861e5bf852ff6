<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.skillopt</groupId>
    <artifactId>skillopt-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>skillopt-api</artifactId>
  <description>The SPIs, their value types and the redactor.</description>

  <properties>
    <module.name>io.skillopt.api</module.name>
    <javadoc.classpath>false</javadoc.classpath>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
