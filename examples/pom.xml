<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.ordertimeout</groupId>
    <artifactId>order-timeout-parent</artifactId>
    <version>3.0.0</version>
  </parent>

  <artifactId>order-timeout-examples</artifactId>
  <description>Lints and tests the shop's code in this build, so that the shop's own pom stays plain enough to copy.</description>

  <dependencies>
    <dependency>
      <groupId>io.ordertimeout</groupId>
      <artifactId>order-timeout-spring-boot-starter</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.mybatis.spring.boot</groupId>
      <artifactId>mybatis-spring-boot-starter</artifactId>
      <version>4.1.0</version>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.ordertimeout</groupId>
      <artifactId>order-timeout-spring-boot-starter-test</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-test</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>shop/src/main/java</sourceDirectory>
    <testSourceDirectory>shop/src/test/java</testSourceDirectory>
    <resources>
      <resource>
        <directory>shop/src/main/resources</directory>
      </resource>
    </resources>
  </build>
</project>
