<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>millrace</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>millrace-jdbc</artifactId>
  <description>What every database target shares.</description>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-timetable</artifactId>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-expressions</artifactId>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-xml-schemas</artifactId>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-contracts</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>share-mode-contract</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Other modules must resolve this jar even in a build that compiles no tests. -->
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
