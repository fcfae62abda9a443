<?xml version="1.0" encoding="UTF-8"?>
<feature id="dev.coedpilot.eclipse.feature" label="CoEdPilot" version="0.1.0.qualifier" provider-name="CoEdPilot">
  <description>
    You change one place. CoEdPilot flags the other lines in the project that now need a change, and offers each change
    as a quick fix. It runs on your own machine, offline unless you give it an LLM's endpoint.
  </description>
  <plugin id="dev.coedpilot.eclipse.core" version="0.0.0"/>
  <plugin id="dev.coedpilot.eclipse.ui" version="0.0.0"/>
  <plugin id="dev.coedpilot.eclipse.server" version="0.0.0"/>
</feature>
