<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.ordertimeout</groupId>
    <artifactId>order-timeout-parent</artifactId>
    <version>3.0.0</version>
  </parent>

  <artifactId>order-timeout-domain</artifactId>
  <description>Orders, timers, events and the ports around them. Uses the JDK alone.</description>
</project>
