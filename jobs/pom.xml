<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quern</groupId>
    <artifactId>quern</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>quern-jobs</artifactId>
  <description>What runs: job plans, operators, and the local and Hadoop runners.</description>

  <dependencies>
    <dependency>
      <groupId>dev.quern</groupId>
      <artifactId>quern-chunkstore</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
      <version>1.8</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.mrunit</groupId>
      <artifactId>mrunit</artifactId>
      <version>1.1.0</version>
      <classifier>hadoop2</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Lists the jars that a job on YARN ships. The cluster has Hadoop and its logging already. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>libraries</id>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <phase>none</phase>
          </execution>
          <execution>
            <id>task-libraries</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>org.apache.hadoop,org.slf4j,commons-logging</excludeGroupIds>
              <stripVersion>true</stripVersion>
              <prefix>lib</prefix>
              <fileSeparator>/</fileSeparator>
              <pathSeparator>,</pathSeparator>
              <outputFile>${project.build.outputDirectory}/dev/quern/hadoop/task-libraries.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
