import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.*;

/**
 * Stores the statistics of one table. From 4.0 on, those of a transactional table count only if a committed
 * transaction wrote them. The calls for that are made by reflection, since earlier releases lack them.
 */
final class Writer implements AutoCloseable {
  private final IMetaStoreClient client;
  private final Table table;
  private final EnvironmentContext asGiven = new EnvironmentContext(new HashMap<>());
  private final boolean isHive1;
  private long transaction;
  private long writeId;

  Writer(IMetaStoreClient client, Table table) throws Exception {
    this.client = client;
    this.table = table;
    isHive1 = !Reflect.has(client, "alter_table_with_environmentContext");
    asGiven.putToProperties("DO_NOT_UPDATE_STATS", "true");
    if ("true".equals(table.getParameters().get("transactional")) && Partition._Fields.findByName("writeId") != null) {
      transaction = client.openTxn("lab");
      writeId = (Long) Reflect.call(client, "allocateTableWriteId", transaction, table.getDbName(), table.getTableName());
    }
  }

  void store(Table changed) throws Exception {
    if (isHive1) {
      markAsCounted(changed.getParameters());
      client.alter_table(table.getDbName(), table.getTableName(), changed);
    } else if (writeId == 0) {
      Reflect.call(client, "alter_table_with_environmentContext", table.getDbName(), table.getTableName(), changed, asGiven);
    } else {
      Reflect.call(changed, "setWriteId", writeId);
      Reflect.call(client, "alter_table", "hive", table.getDbName(), table.getTableName(), changed, asGiven, validWriteIds());
    }
  }

  void store(Partition changed) throws Exception {
    if (isHive1) {
      markAsCounted(changed.getParameters());
      Reflect.call(client, "alter_partition", table.getDbName(), table.getTableName(), changed);
    } else if (writeId == 0) {
      Reflect.call(client, "alter_partition", table.getDbName(), table.getTableName(), changed, asGiven);
    } else {
      Reflect.call(changed, "setWriteId", writeId);
      Reflect.call(client, "alter_partition", "hive", table.getDbName(), table.getTableName(), changed, asGiven, validWriteIds());
    }
  }

  void store(ColumnStatistics statistics) throws Exception {
    if (writeId != 0) {
      SetPartitionsStatsRequest request = new SetPartitionsStatsRequest();
      request.setColStats(Collections.singletonList(statistics));
      Reflect.call(request, "setWriteId", writeId);
      Reflect.call(request, "setValidWriteIdList", validWriteIds());
      Reflect.call(request, "setEngine", "hive");
      client.setPartitionColumnStatistics(request);
    } else if (statistics.getStatsDesc().isIsTblLevel()) {
      client.updateTableColumnStatistics(statistics);
    } else {
      client.updatePartitionColumnStatistics(statistics);
    }
  }

  @Override
  public void close() throws org.apache.thrift.TException {
    if (writeId != 0) {
      client.commitTxn(transaction);
    }
  }

  /** Every write up to our own, with none open or aborted. */
  private String validWriteIds() {
    return table.getDbName() + "." + table.getTableName() + ":" + writeId + ":" + Long.MAX_VALUE + "::";
  }

  /**
   * Hive 1 cannot be told to keep a partition's figures. It measures the files itself, and believes a count of rows
   * only if it comes with this mark.
   */
  private static void markAsCounted(Map<String, String> parameters) {
    parameters.remove("totalSize");
    if (!parameters.getOrDefault("numRows", "-1").equals("-1")) {
      parameters.put("STATS_GENERATED_VIA_STATS_TASK", "true");
    }
  }
}
