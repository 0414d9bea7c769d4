The libraries that Quern ships, and their licences

Each folder here holds the licences and notices from one library's jar. ace-builds, chartjs and lit-html are the
console's libraries, which are inside quern.jar. A jar that carries no licence has no folder: the Apache License 2.0 is
in ../LICENSE, and the other terms are in NOTICES.txt.
<#list dependencyMap as entry>
<#assign library = entry.getKey()>

${library.groupId}:${library.artifactId}:${library.version}
    ${entry.getValue()?join("; ")}
<#if library.url??>
    ${library.url}
</#if>
</#list>
