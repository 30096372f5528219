<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="millrace-@VERSION@">
  <feature name="millrace" version="@VERSION@" description="Change data capture over JMS">
    <!-- At INFO the broker's audit log holds every message. -->
    <config name="org.ops4j.pax.logging" append="true">
      log4j2.logger.artemisAudit.name = org.apache.activemq.audit
      log4j2.logger.artemisAudit.level = WARN
    </config>
    <feature>shell</feature>
    <bundle>mvn:io.millrace/millrace-karaf/@VERSION@/jar/bundle</bundle>
  </feature>
</features>
