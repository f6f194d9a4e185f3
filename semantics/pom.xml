<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ambit</groupId>
    <artifactId>ambit</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ambit-semantics</artifactId>
  <description>Metric queries, and the search and description of tables.</description>

  <dependencies>
    <dependency>
      <groupId>dev.ambit</groupId>
      <artifactId>ambit-algebra</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ambit</groupId>
      <artifactId>ambit-core</artifactId>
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
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-analysis-common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-core</artifactId>
    </dependency>
  </dependencies>
</project>
