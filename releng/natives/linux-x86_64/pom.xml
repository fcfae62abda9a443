<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coedpilot</groupId>
    <artifactId>coedpilot-eclipse-natives</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dev.coedpilot.eclipse.natives.linux.x86_64</artifactId>
  <packaging>eclipse-plugin</packaging>
  <description>The native libraries for linux-x86_64.</description>

  <properties>
    <natives.platform>linux-x86_64</natives.platform>
    <natives.os>linux</natives.os>
    <natives.ws>gtk</natives.ws>
    <natives.arch>x86_64</natives.arch>
  </properties>
</project>
