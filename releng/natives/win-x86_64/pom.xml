<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coedpilot</groupId>
    <artifactId>coedpilot-eclipse-natives</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dev.coedpilot.eclipse.natives.win32.x86_64</artifactId>
  <packaging>eclipse-plugin</packaging>
  <description>The native libraries for win-x86_64.</description>

  <properties>
    <natives.platform>win-x86_64</natives.platform>
    <natives.os>win32</natives.os>
    <natives.ws>win32</natives.ws>
    <natives.arch>x86_64</natives.arch>
  </properties>
</project>
