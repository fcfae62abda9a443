<#-- The licence plugin's template for notices/README.md. NoticeTexts writes each text that it links to. -->
# Third-party notices

CoEdPilot comes with the libraries below, unchanged, in `lib/`. Where several licences are listed, the library offers a
choice. The source code of each is published under its Maven coordinates, with the classifier `sources`.
The Eclipse plugin splits the jars of the tokenizer and of PyTorch's binding by platform, and changes no file in them.

- `jars/` has the licence and notice files that the jars themselves carry, with their copyright lines.
- [natives.md](natives.md) lists the native code inside the jars, which has other authors and licences.
- The [model card](../models/README.md) tells what the model was trained on.

| Library | Version | Licence | Home |
| --- | --- | --- | --- |
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
| ${library.groupId}:${library.artifactId} | ${library.version} | <#list entry.getValue() as licence>[${licence}](texts/${licence}.txt)<#sep>, </#list> | ${library.url!""} |
</#list>
