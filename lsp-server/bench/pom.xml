<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coedpilot</groupId>
    <artifactId>coedpilot-lsp-server</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>coedpilot-bench</artifactId>
  <description>Replays git history through the real engine.</description>

  <dependencies>
    <dependency>
      <groupId>dev.coedpilot</groupId>
      <artifactId>coedpilot-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.coedpilot</groupId>
      <artifactId>coedpilot-syntax</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.coedpilot</groupId>
      <artifactId>coedpilot-inference</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.coedpilot</groupId>
      <artifactId>coedpilot-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.coedpilot</groupId>
      <artifactId>coedpilot-engine</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.coedpilot</groupId>
      <artifactId>coedpilot-server</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>coedpilot-bench</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.coedpilot.bench.ReplayCommand</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
