<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coedpilot</groupId>
    <artifactId>coedpilot-lsp-server</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>coedpilot-protocol</artifactId>
  <description>The coedpilot/* messages, for the server and its Java clients.</description>

  <dependencies>
    <dependency>
      <groupId>org.eclipse.lsp4j</groupId>
      <artifactId>org.eclipse.lsp4j</artifactId>
    </dependency>
  </dependencies>
</project>
