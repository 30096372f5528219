<?xml version="1.0" encoding="UTF-8"?>
<!--
  An Artemis primary and its backup for Millrace. Both machines use this file: the broker that starts first is the
  primary, and the other copies its journal. Each ${NAME} is read from the environment or from a system property.
  docs/several-machines.md lists them and gives the steps.
-->
<configuration xmlns="urn:activemq">
  <core xmlns="urn:activemq:core">
    <name>${MQ_HOST}</name>

    <journal-directory>data/journal</journal-directory>
    <bindings-directory>data/bindings</bindings-directory>
    <paging-directory>data/paging</paging-directory>
    <large-messages-directory>data/large-messages</large-messages-directory>
    <journal-pool-files>16</journal-pool-files>
    <!-- In nanoseconds. The default allows about 250 commits a second. -->
    <journal-buffer-timeout>100000</journal-buffer-timeout>
    <page-sync-timeout>100000</page-sync-timeout>
    <max-disk-usage>-1</max-disk-usage>
    <min-disk-free>500MB</min-disk-free>
    <!-- How soon the queues of a frozen client are freed once its time to live has passed. -->
    <connection-ttl-check-interval>500</connection-ttl-check-interval>

    <acceptors>
      <acceptor name="tls">tcp://${MQ_HOST}:${MQ_PORT:61617}?protocols=CORE,AMQP,STOMP;sslEnabled=true;keyStorePath=${MQ_KEY_STORE};keyStorePassword=${MQ_STORE_PASSWORD}</acceptor>
    </acceptors>
    <connectors>
      <connector name="self">tcp://${MQ_HOST}:${MQ_PORT:61617}?sslEnabled=true;trustStorePath=${MQ_TRUST_STORE};trustStorePassword=${MQ_STORE_PASSWORD}</connector>
      <connector name="peer">tcp://${MQ_PEER_HOST}:${MQ_PEER_PORT:61617}?sslEnabled=true;trustStorePath=${MQ_TRUST_STORE};trustStorePassword=${MQ_STORE_PASSWORD}</connector>
    </connectors>

    <!-- This login bypasses every permission, so with no password given the broker does not start. -->
    <cluster-user>replication</cluster-user>
    <cluster-password>${MQ_CLUSTER_PASSWORD:ENC(MQ_CLUSTER_PASSWORD is not set)}</cluster-password>
    <cluster-connections>
      <cluster-connection name="pair">
        <connector-ref>self</connector-ref>
        <!-- The backup gives a silent primary up after one to two times connection-ttl. Keep it at least session-ms. -->
        <check-period>500</check-period>
        <connection-ttl>4000</connection-ttl>
        <message-load-balancing>OFF</message-load-balancing>
        <static-connectors>
          <connector-ref>peer</connector-ref>
        </static-connectors>
      </cluster-connection>
    </cluster-connections>

    <ha-policy>
      <replication>
        <primary>
          <!-- ZooKeeper holds the lock that makes a broker active, and knows whose journal is the newest. -->
          <manager>
            <properties>
              <property key="connect-string" value="${MQ_ZOOKEEPER}"/>
              <property key="namespace" value="millrace"/>
              <!-- Never less: Millrace counts on a broker keeping its place through a break of 2.5 seconds. -->
              <property key="session-ms" value="4000"/>
            </properties>
          </manager>
          <coordination-id>millrace.pair.01</coordination-id>
        </primary>
      </replication>
    </ha-policy>

    <security-settings>
      <security-setting match="millrace.#">
        <permission type="createAddress" roles="millrace"/>
        <permission type="deleteAddress" roles="millrace"/>
        <permission type="createDurableQueue" roles="millrace"/>
        <permission type="deleteDurableQueue" roles="millrace"/>
        <permission type="createNonDurableQueue" roles="millrace"/>
        <permission type="send" roles="millrace"/>
        <permission type="consume" roles="millrace"/>
      </security-setting>
      <!-- Lets Millrace verify these settings and measure backlogs. -->
      <security-setting match="activemq.management.#">
        <permission type="createAddress" roles="millrace"/>
        <permission type="createNonDurableQueue" roles="millrace"/>
        <permission type="manage" roles="millrace"/>
        <permission type="send" roles="millrace"/>
        <permission type="consume" roles="millrace"/>
      </security-setting>
      <!-- The queues of queue targets and sources, which your own programs use in the role "programs". -->
      <security-setting match="#">
        <permission type="createAddress" roles="millrace"/>
        <permission type="createDurableQueue" roles="millrace"/>
        <permission type="send" roles="millrace,programs"/>
        <permission type="consume" roles="millrace,programs"/>
        <permission type="browse" roles="millrace,programs"/>
      </security-setting>
    </security-settings>

    <address-settings>
      <!-- Nothing is dropped, delayed or moved. -->
      <address-setting match="#">
        <dead-letter-address/>
        <expiry-address/>
        <max-delivery-attempts>-1</max-delivery-attempts>
        <redelivery-delay>0</redelivery-delay>
        <expiry-delay>-1</expiry-delay>
        <max-expiry-delay>-1</max-expiry-delay>
        <max-size-bytes>20MB</max-size-bytes>
        <address-full-policy>PAGE</address-full-policy>
        <disk-full-policy>FAIL</disk-full-policy>
        <default-purge-on-no-consumers>false</default-purge-on-no-consumers>
        <auto-delete-queues>false</auto-delete-queues>
      </address-setting>
    </address-settings>
  </core>
</configuration>
