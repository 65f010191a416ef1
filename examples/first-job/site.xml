<configuration>
<property><name>hive.execution.engine</name><value>tez</value></property>
<property><name>hive.exec.reducers.bytes.per.reducer</name><value>16000000</value></property>
<property><name>hive.tez.container.size</name><value>1024</value></property>
<property><name>hive.tez.exec.print.summary</name><value>true</value></property>
<property><name>yarn.scheduler.minimum-allocation-mb</name><value>256</value></property>
<property><name>yarn.scheduler.maximum-allocation-mb</name><value>2560</value></property>
</configuration>
