<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coedpilot</groupId>
    <artifactId>coedpilot</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>coedpilot-eclipse-parent</artifactId>
  <packaging>pom</packaging>
  <description>What every module that Tycho builds has in common.</description>

  <properties>
    <tycho.version>4.0.13</tycho.version>
    <contents.directory>${project.build.directory}/contents</contents.directory>
  </properties>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-antrun-plugin</artifactId>
          <version>3.1.0</version>
        </plugin>
        <plugin>
          <groupId>org.eclipse.tycho</groupId>
          <artifactId>tycho-packaging-plugin</artifactId>
          <version>${tycho.version}</version>
          <configuration>
            <archive>
              <addMavenDescriptor>false</addMavenDescriptor>
            </archive>
            <!-- What a module gathers here goes into its bundle. -->
            <additionalFileSets>
              <fileSet>
                <directory>${contents.directory}</directory>
                <includes>
                  <include>**</include>
                </includes>
              </fileSet>
            </additionalFileSets>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-maven-plugin</artifactId>
        <version>${tycho.version}</version>
        <extensions>true</extensions>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>target-platform-configuration</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <target>
            <file>${maven.multiModuleProjectDirectory}/releng/eclipse.target</file>
          </target>
          <executionEnvironment>JavaSE-17</executionEnvironment>
          <pomDependencies>ignore</pomDependencies>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Without it, Tycho builds for the platform that it runs on. -->
    <profile>
      <id>all-platforms</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.eclipse.tycho</groupId>
            <artifactId>target-platform-configuration</artifactId>
            <configuration>
              <environments>
                <environment><os>linux</os><ws>gtk</ws><arch>x86_64</arch></environment>
                <environment><os>linux</os><ws>gtk</ws><arch>aarch64</arch></environment>
                <environment><os>macosx</os><ws>cocoa</ws><arch>aarch64</arch></environment>
                <environment><os>win32</os><ws>win32</ws><arch>x86_64</arch></environment>
              </environments>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
