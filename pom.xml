<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>io.ordertimeout</groupId>
  <artifactId>order-timeout-parent</artifactId>
  <version>3.0.0</version>
  <packaging>pom</packaging>
  <description>Cancels unpaid orders at their deadline and tells the shop.</description>

  <modules>
    <module>domain</module>
    <module>application</module>
    <module>tools/system-tests/tcp-proxy</module>
    <module>adapter-redis</module>
    <module>adapter-persistence</module>
    <module>adapter-web</module>
    <module>spring-boot/starter</module>
    <module>spring-boot/starter-test</module>
    <module>spring-boot/starter-dashboard</module>
    <module>spring-boot/sharding-tests</module>
    <module>tools/compare</module>
    <module>bootstrap</module>
    <module>tools/system-tests</module>
  </modules>

  <properties>
    <java.version>17</java.version>
    <!-- 2.5.252 loses acknowledged commits when the JVM is killed; EmbeddedDurabilityTest guards an upgrade. -->
    <h2.version>2.4.240</h2.version>
    <itu.version>1.17.0</itu.version>
    <uplot.version>1.6.30</uplot.version>
    <maven.test.redirectTestOutputToFile>true</maven.test.redirectTestOutputToFile>
    <!-- Test JVMs live too briefly to gain from the optimising compiler. -->
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
    <!--
      What the installed poms ask for: the versions of Spring Boot 2.7.0. Gradle takes the highest version that anyone
      asks for, so a newer one would replace the shop's own. The profile from-source builds with today's.
    -->
    <declared.spring-boot>2.7.0</declared.spring-boot>
    <declared.spring>5.3.20</declared.spring>
    <declared.jackson>2.13.3</declared.jackson>
    <declared.slf4j>1.7.36</declared.slf4j>
    <declared.jspecify>1.0.0</declared.jspecify>
  </properties>

  <!-- Each library that the starter brings into a shop, and that Spring Boot manages. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-autoconfigure</artifactId>
        <version>${declared.spring-boot}</version>
      </dependency>
      <dependency>
        <groupId>org.springframework</groupId>
        <artifactId>spring-jdbc</artifactId>
        <version>${declared.spring}</version>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId>
        <artifactId>jackson-core</artifactId>
        <version>${declared.jackson}</version>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId>
        <artifactId>jackson-databind</artifactId>
        <version>${declared.jackson}</version>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson.datatype</groupId>
        <artifactId>jackson-datatype-jdk8</artifactId>
        <version>${declared.jackson}</version>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson.datatype</groupId>
        <artifactId>jackson-datatype-jsr310</artifactId>
        <version>${declared.jackson}</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>${declared.slf4j}</version>
      </dependency>
      <dependency>
        <groupId>org.jspecify</groupId>
        <artifactId>jspecify</artifactId>
        <version>${declared.jspecify}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- Contract suites and test servers travel between modules as test jars. -->
          <execution>
            <id>fixtures</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Built even with maven.test.skip, or the modules that name it would not resolve. -->
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <executions>
          <!-- An IDE shows the starter's Javadoc from these. -->
          <execution>
            <id>sources</id>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Off where this pom is read from a repository, since it has no basedir there. -->
      <id>from-source</id>
      <activation>
        <file>
          <exists>${basedir}/pom.xml</exists>
        </file>
      </activation>
      <properties>
        <!-- The parent's version, for which Spring Boot has no property. -->
        <declared.spring-boot>4.2.0</declared.spring-boot>
        <declared.spring>${spring-framework.version}</declared.spring>
        <declared.jackson>${jackson-2-bom.version}</declared.jackson>
        <declared.slf4j>${slf4j.version}</declared.slf4j>
        <declared.jspecify>${jspecify.version}</declared.jspecify>
      </properties>
    </profile>
    <profile>
      <id>benchmarks</id>
      <modules>
        <module>tools/benchmarks</module>
      </modules>
    </profile>
    <profile>
      <!-- On unless -Dquick is given. -->
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <modules>
        <module>examples</module>
      </modules>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <showWarnings>true</showWarnings>
              <compilerArgs>
                <arg>-Xlint:all,-processing,-serial,-classfile,-path,-try</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.ordertimeout</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/*/java/**/*.java</include>
                  <!-- The two projects that are built on their own. -->
                  <include>shop/src/*/java/**/*.java</include>
                  <include>spring-boot/compatibility/src/*/java/**/*.java</include>
                </includes>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
