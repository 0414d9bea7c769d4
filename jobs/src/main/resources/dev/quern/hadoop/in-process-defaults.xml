<?xml version="1.0" encoding="UTF-8"?>
<!-- What LocalJobRunner needs of core-default.xml. Hadoop's code repeats the other defaults that it uses. -->
<configuration>
  <property><name>fs.AbstractFileSystem.file.impl</name><value>org.apache.hadoop.fs.local.LocalFs</value></property>
</configuration>
