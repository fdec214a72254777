<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.seamline</groupId>
    <artifactId>seamline-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>seamline-cli</artifactId>
  <description>The seamline command.</description>

  <properties>
    <seamline.module>dev.seamline.cli</seamline.module>
    <test.forks>2</test.forks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.seamline</groupId>
      <artifactId>seamline-commands</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.seamline</groupId>
      <artifactId>seamline-examples</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.seamline</groupId>
      <artifactId>seamline-verify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- What "seamline new" writes. -->
      <resource>
        <directory>../template/game</directory>
        <targetPath>template</targetPath>
      </resource>
      <resource>
        <directory>..</directory>
        <includes>
          <include>mvnw</include>
          <include>mvnw.cmd</include>
          <include>.mvn/wrapper/maven-wrapper.properties</include>
        </includes>
        <targetPath>template</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.seamline.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
            </manifest>
            <manifestEntries>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
