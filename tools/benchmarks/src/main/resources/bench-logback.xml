<!-- Not named logback.xml: the timed processes have this folder on their class path, and must keep their own logging. -->
<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>  log: %level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <root level="error">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
