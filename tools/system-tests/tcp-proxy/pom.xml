<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.ordertimeout</groupId>
    <artifactId>order-timeout-parent</artifactId>
    <version>3.0.0</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>

  <artifactId>order-timeout-tcp-proxy</artifactId>
  <description>A TCP proxy that can be cut or slowed, for the comparison, the benchmarks and the tests. Uses the JDK alone.</description>
</project>
