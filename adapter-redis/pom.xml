<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.ordertimeout</groupId>
    <artifactId>order-timeout-parent</artifactId>
    <version>3.0.0</version>
  </parent>

  <artifactId>order-timeout-adapter-redis</artifactId>
  <description>The timeout backend on Redis keyspace notifications.</description>

  <dependencies>
    <dependency>
      <groupId>io.ordertimeout</groupId>
      <artifactId>order-timeout-application</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.lettuce</groupId>
      <artifactId>lettuce-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ordertimeout</groupId>
      <artifactId>order-timeout-domain</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ordertimeout</groupId>
      <artifactId>order-timeout-tcp-proxy</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <properties>
            <!-- These tests mostly wait. Set here, since a properties file would travel in the test jar. -->
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled=true
              junit.jupiter.execution.parallel.mode.default=concurrent
              junit.jupiter.execution.parallel.config.strategy=fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism=8
              junit.jupiter.execution.parallel.config.fixed.max-pool-size=8
            </configurationParameters>
          </properties>
          <systemPropertyVariables>
            <logback.configurationFile>quiet-redis-tests.xml</logback.configurationFile>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
