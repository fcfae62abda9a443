<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coedpilot</groupId>
    <artifactId>coedpilot-eclipse-natives</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dev.coedpilot.eclipse.natives.macosx.aarch64</artifactId>
  <packaging>eclipse-plugin</packaging>
  <description>The native libraries for osx-aarch64.</description>

  <properties>
    <natives.platform>osx-aarch64</natives.platform>
    <natives.os>macosx</natives.os>
    <natives.ws>cocoa</natives.ws>
    <natives.arch>aarch64</natives.arch>
  </properties>
</project>
