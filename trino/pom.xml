<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ambit</groupId>
    <artifactId>ambit</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ambit-trino</artifactId>
  <description>Trino as a source.</description>

  <dependencies>
    <dependency>
      <groupId>dev.ambit</groupId>
      <artifactId>ambit-algebra</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ambit</groupId>
      <artifactId>ambit-source</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ambit</groupId>
      <artifactId>ambit-sql</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.calcite</groupId>
      <artifactId>calcite-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>
</project>
