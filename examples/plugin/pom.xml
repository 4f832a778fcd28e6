<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>plugin</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <zonal.version>0.1.0-SNAPSHOT</zonal.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.zonal</groupId>
      <artifactId>zonal-api</artifactId>
      <version>${zonal.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.zonal</groupId>
      <artifactId>zonal-testkit</artifactId>
      <version>${zonal.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.zonal</groupId>
      <artifactId>zonal-core-simd</artifactId>
      <version>${zonal.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>--add-modules jdk.incubator.vector</argLine>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <useModulePath>false</useModulePath>
          <properties>
            <configurationParameters>
              jqwik.database = target/jqwik-database
              jqwik.reporting.onlyfailures = true
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
