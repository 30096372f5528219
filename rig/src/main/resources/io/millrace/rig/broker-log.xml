<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %level %logger{0}: %msg%n%ex{1}</pattern>
    </encoder>
  </appender>
  <logger name="org.apache.activemq.artemis" level="INFO"/>
  <logger name="org.apache.activemq.audit" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
