<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.zonal</groupId>
    <artifactId>zonal-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>zonal-core-simd</artifactId>
  <description>The numerical core, on the Vector API with scalar twins.</description>

  <dependencies>
    <dependency>
      <groupId>io.zonal</groupId>
      <artifactId>zonal-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.zonal</groupId>
      <artifactId>zonal-toolkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ojalgo</groupId>
      <artifactId>ojalgo</artifactId>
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
  </dependencies>

  <properties>
    <!-- JDK 17 cannot silence the incubator warning, so warnings are errors only from JDK 25 on. -->
    <javac.strict>false</javac.strict>
  </properties>

  <profiles>
    <profile>
      <id>strict</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <javac.strict>true</javac.strict>
        <javac.lint>-Xlint:all,-incubating,-processing,-serial</javac.lint>
      </properties>
    </profile>
  </profiles>
</project>
