<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ambit</groupId>
    <artifactId>ambit</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ambit-calcite-adapter</artifactId>
  <description>The embeddable product: the Ambit class, the JDBC driver and the Calcite schema.</description>

  <dependencies>
    <dependency>
      <groupId>dev.ambit</groupId>
      <artifactId>ambit-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ambit</groupId>
      <artifactId>ambit-postgres</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ambit</groupId>
      <artifactId>ambit-demo</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.ambit</groupId>
      <artifactId>ambit-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <!-- The other modules' tests use the fixtures too. The jar must exist even when tests are skipped. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <skip>false</skip>
              <includes>
                <include>dev/ambit/fixture/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
