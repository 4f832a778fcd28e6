<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.zonal</groupId>
    <artifactId>zonal-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>zonal-diagnostics</artifactId>
  <description>How far to trust a fit.</description>

  <dependencies>
    <dependency>
      <groupId>io.zonal</groupId>
      <artifactId>zonal-validation</artifactId>
    </dependency>
    <dependency>
      <groupId>io.zonal</groupId>
      <artifactId>zonal-planner</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-gamma</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-arrays</artifactId>
    </dependency>
    <dependency>
      <groupId>io.zonal</groupId>
      <artifactId>zonal-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.zonal</groupId>
      <artifactId>zonal-core-simd</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
