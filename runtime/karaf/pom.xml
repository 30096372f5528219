<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>millrace</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>millrace-karaf</artifactId>
  <description>The Karaf bundle, and the KAR that installs it as a feature.</description>

  <properties>
    <karaf.version>4.4.10</karaf.version>
    <kar>${project.build.directory}/millrace-${project.version}.kar</kar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-host</artifactId>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>millrace-adapters</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
      <version>8.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.karaf.shell</groupId>
      <artifactId>org.apache.karaf.shell.core</artifactId>
      <version>${karaf.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <goals>
              <goal>parse-version</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <attach>false</attach>
          <recompressZippedFiles>false</recompressZippedFiles>
        </configuration>
        <executions>
          <execution>
            <id>bundle</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/main/packaging/bundle.xml</descriptor>
              </descriptors>
              <finalName>millrace</finalName>
              <archive>
                <manifestEntries>
                  <Bundle-ManifestVersion>2</Bundle-ManifestVersion>
                  <Bundle-Name>Millrace</Bundle-Name>
                  <Bundle-SymbolicName>io.millrace</Bundle-SymbolicName>
                  <Bundle-Version>${parsedVersion.osgiVersion}</Bundle-Version>
                  <Bundle-License>Apache-2.0</Bundle-License>
                  <Bundle-Activator>io.millrace.karaf.Activator</Bundle-Activator>
                  <Karaf-Commands>io.millrace.karaf</Karaf-Commands>
                  <Import-Package>org.osgi.framework,org.slf4j,org.slf4j.event,org.slf4j.helpers,org.slf4j.spi,org.apache.karaf.shell.api.action,org.apache.karaf.shell.api.action.lifecycle,org.apache.karaf.shell.support.table</Import-Package>
                  <Require-Capability>osgi.ee;filter:="(&amp;(osgi.ee=JavaSE)(version=17))"</Require-Capability>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>kar</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="place" value="repository/io/millrace/millrace-karaf/${project.version}/millrace-karaf-${project.version}"/>
                <copy file="src/main/packaging/features.xml" todir="${project.build.directory}" overwrite="true">
                  <filterset>
                    <filter token="VERSION" value="${project.version}"/>
                  </filterset>
                </copy>
                <jar destfile="${kar}" compress="false">
                  <zipfileset file="${project.build.directory}/features.xml" fullpath="${place}-features.xml"/>
                  <zipfileset file="${project.build.directory}/millrace-bundle.jar" fullpath="${place}-bundle.jar"/>
                </jar>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>karaf-for-tests</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifact>org.apache.karaf:apache-karaf:${karaf.version}:tar.gz</artifact>
              <stripVersion>true</stripVersion>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <!-- The tests need what is packaged. -->
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
        <configuration>
          <systemPropertyVariables>
            <millrace.kar>${kar}</millrace.kar>
            <karaf.archive>${project.build.directory}/dependency/apache-karaf.tar.gz</karaf.archive>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
