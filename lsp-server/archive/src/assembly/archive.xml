<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>src/launcher/coedpilot</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/launcher/coedpilot.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>src/launcher/launch.sh</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>src/launcher/jvm.options</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>src/launcher/memory.options</source>
      <outputDirectory>lib</outputDirectory>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
    </dependencySet>
  </dependencySets>

  <fileSets>
    <fileSet>
      <directory>${models.directory}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>docs/**</include>
        <include>models/README.md</include>
        <include>models/corpus.tsv</include>
        <include>models/pack/*</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${notices.directory}</directory>
      <outputDirectory>notices</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
