<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.seamline</groupId>
    <artifactId>seamline-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <!-- A module of its own, so that no other waits for these tests, and they run while the others wait for servers. -->
  <artifactId>seamline-trials</artifactId>
  <description>The simulator's long tests: hundreds of seeds, every planted bug, and a day of play.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>

    <!--
      These run long enough to repay the optimising compiler. They keep virtual time, so they give way to the tests
      that have real leases to renew: on Linux, their threads get the nice values below.
    -->
    <test.jvm>
      -XX:+UseParallelGC -Xms1g -XX:ThreadPriorityPolicy=1 -XX:-PrintWarnings
      -XX:JavaPriority5_To_OSPriority=10 -XX:CompilerThreadPriority=5 -XX:VMThreadPriority=5
    </test.jvm>
    <test.forks>1</test.forks>
    <test.threads>true</test.threads>
    <test.timeout>30 m</test.timeout>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.seamline</groupId>
      <artifactId>seamline-verify</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
