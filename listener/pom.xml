<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>millrace</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>millrace-listener</artifactId>
  <description>Turns dropped files into changes.</description>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-files</artifactId>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-state-store</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-core-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-core-languages</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-mail</artifactId>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-files</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-esb-config</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.icegreen</groupId>
      <artifactId>greenmail</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-contracts</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
