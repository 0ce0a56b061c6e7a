<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.ordertimeout</groupId>
    <artifactId>order-timeout-parent</artifactId>
    <version>3.0.0</version>
  </parent>

  <artifactId>order-timeout-application</artifactId>
  <description>The use cases and their policies.</description>

  <dependencies>
    <dependency>
      <groupId>io.ordertimeout</groupId>
      <artifactId>order-timeout-domain</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ordertimeout</groupId>
      <artifactId>order-timeout-domain</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
