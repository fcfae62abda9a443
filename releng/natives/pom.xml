<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coedpilot</groupId>
    <artifactId>coedpilot-eclipse-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../parent</relativePath>
  </parent>

  <artifactId>coedpilot-eclipse-natives</artifactId>
  <packaging>pom</packaging>
  <description>Makes a fragment of the server's bundle, with the native libraries of one platform.</description>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>target-platform-configuration</artifactId>
        <configuration>
          <environments combine.self="override">
            <environment>
              <os>${natives.os}</os>
              <ws>${natives.ws}</ws>
              <arch>${natives.arch}</arch>
            </environment>
          </environments>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>ai.djl.pytorch</groupId>
                  <artifactId>pytorch-native-cpu</artifactId>
                  <version>${pytorch.version}</version>
                  <classifier>${natives.platform}</classifier>
                  <outputDirectory>${contents.directory}/lib</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>ai.djl.pytorch</groupId>
                  <artifactId>pytorch-jni</artifactId>
                  <version>${pytorch.version}-${djl.version}</version>
                  <destFileName>binding.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>ai.djl.huggingface</groupId>
                  <artifactId>tokenizers</artifactId>
                  <version>${djl.version}</version>
                  <destFileName>tokenizers.jar</destFileName>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <overWriteReleases>true</overWriteReleases>
              <stripVersion>true</stripVersion>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <!-- These two jars hold the libraries of every platform. -->
              <target>
                <zip destfile="${contents.directory}/lib/bindings-${natives.platform}.jar">
                  <zipfileset src="${project.build.directory}/binding.jar"
                              includes="jnilib/*.properties jnilib/${natives.platform}/**"/>
                  <zipfileset src="${project.build.directory}/tokenizers.jar"
                              includes="native/lib/*.properties native/lib/${natives.platform}/**"/>
                </zip>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
