<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coedpilot</groupId>
    <artifactId>coedpilot-eclipse-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../parent</relativePath>
  </parent>

  <artifactId>dev.coedpilot.eclipse.server</artifactId>
  <packaging>eclipse-plugin</packaging>
  <description>The archive's jars, model and notices, less the native libraries of PyTorch and the tokenizer.</description>

  <dependencies>
    <dependency>
      <groupId>dev.coedpilot</groupId>
      <artifactId>coedpilot-archive</artifactId>
      <version>${project.version}</version>
      <type>zip</type>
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
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="tokenizers" location="${contents.directory}/lib/tokenizers-${djl.version}.jar"/>
                <delete dir="${contents.directory}" quiet="true"/>
                <unzip src="${dev.coedpilot:coedpilot-archive:zip}" dest="${contents.directory}">
                  <patternset includes="*/lib/*.jar */lib/*.options */models/** */notices/**"
                              excludes="*/lib/pytorch-native-* */lib/pytorch-jni-*"/>
                  <cutdirsmapper dirs="1"/>
                </unzip>
                <zip destfile="${contents.directory}/lib/tokenizers-${djl.version}-classes.jar">
                  <zipfileset src="${tokenizers}" excludes="native/**"/>
                </zip>
                <delete file="${tokenizers}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
