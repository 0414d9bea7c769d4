<?xml version="1.0" encoding="UTF-8"?>
<!-- YARN of the trial cluster. See core-site.xml. -->
<configuration>
  <property><name>yarn.resourcemanager.hostname</name><value>127.0.0.1</value></property>
  <property><name>yarn.node-attribute.fs-store.root-dir</name><value>file://${quern.cluster.dir}/tmp/node-attributes</value></property>
  <property><name>yarn.application.classpath</name><value>${quern.cluster.jar},${quern.cluster.dir}/conf</value></property>

  <property><name>yarn.nodemanager.hostname</name><value>${quern.blade.host}</value></property>
  <property><name>yarn.nodemanager.address</name><value>${quern.blade.host}:8041</value></property>
  <property><name>yarn.nodemanager.local-dirs</name><value>${quern.blade.dir}/local</value></property>
  <property><name>yarn.nodemanager.log-dirs</name><value>${quern.blade.dir}/containers</value></property>
  <property><name>yarn.nodemanager.aux-services</name><value>mapreduce_shuffle</value></property>
  <property><name>yarn.nodemanager.env-whitelist</name><value>JAVA_HOME,JAVA_TOOL_OPTIONS,PATH,LANG,LC_ALL,TZ</value></property>
  <property><name>yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage</name><value>99.9</value></property>

  <!-- Two tasks of 2 GB beside an application master. -->
  <property><name>yarn.nodemanager.resource.memory-mb</name><value>5120</value></property>
  <property><name>yarn.scheduler.minimum-allocation-mb</name><value>256</value></property>
  <property><name>yarn.nodemanager.vmem-check-enabled</name><value>false</value></property>

  <!-- Listing a container's folder into its log delays its start. -->
  <property><name>yarn.nodemanager.log-container-debug-info.enabled</name><value>false</value></property>

  <!-- Containers are handed out on heartbeats. -->
  <property><name>yarn.resourcemanager.nodemanagers.heartbeat-interval-ms</name><value>100</value></property>
  <property><name>yarn.client.application-client-protocol.poll-interval-ms</name><value>20</value></property>

  <!-- The defaults wait for minutes. -->
  <property><name>yarn.nm.liveness-monitor.expiry-interval-ms</name><value>10000</value></property>
  <property><name>yarn.client.nodemanager-connect.max-wait-ms</name><value>2000</value></property>
  <property><name>yarn.client.nodemanager-connect.retry-interval-ms</name><value>500</value></property>
  <property><name>yarn.resourcemanager.connect.max-wait.ms</name><value>5000</value></property>
  <property><name>yarn.resourcemanager.connect.retry-interval.ms</name><value>1000</value></property>
  <!-- A master may be placed on a dead blade before YARN has noticed. -->
  <property><name>yarn.resourcemanager.am.max-attempts</name><value>4</value></property>

  <!-- YARN caps every job's priority at this, which by default is 0. -->
  <property><name>yarn.cluster.max-application-priority</name><value>10</value></property>
</configuration>
