<?xml version="1.0" encoding="UTF-8"?>
<!-- Only a class path, for the one shop that runs on ShardingSphere. Its libraries must not change the other contenders'. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.ordertimeout</groupId>
  <artifactId>order-timeout-benchmarks-shardingsphere</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.shardingsphere</groupId>
      <artifactId>shardingsphere-jdbc</artifactId>
      <version>5.5.2</version>
    </dependency>
  </dependencies>
</project>
