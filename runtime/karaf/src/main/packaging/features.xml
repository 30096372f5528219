<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="millrace-@VERSION@">
  <feature name="millrace" version="@VERSION@" description="Change data capture over JMS">
    <feature>log</feature>
    <feature>shell</feature>
    <bundle>mvn:io.millrace/millrace-karaf/@VERSION@/jar/bundle</bundle>
  </feature>
</features>
