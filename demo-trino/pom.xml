<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ambit</groupId>
    <artifactId>ambit</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ambit-demo-trino</artifactId>
  <description>A throwaway Trino, for tests and benchmarks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.ambit</groupId>
      <artifactId>ambit-demo</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-jdbc</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
