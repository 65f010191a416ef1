import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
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
  private long transaction;
  private long writeId;

  Writer(IMetaStoreClient client, Table table) throws Exception {
    this.client = client;
    this.table = table;
    asGiven.putToProperties("DO_NOT_UPDATE_STATS", "true");
    if ("true".equals(table.getParameters().get("transactional")) && Partition._Fields.findByName("writeId") != null) {
      transaction = client.openTxn("lab");
      writeId = (Long) call(client, "allocateTableWriteId", transaction, table.getDbName(), table.getTableName());
    }
  }

  void store(Table changed) throws Exception {
    if (writeId == 0) {
      client.alter_table_with_environmentContext(table.getDbName(), table.getTableName(), changed, asGiven);
    } else {
      call(changed, "setWriteId", writeId);
      call(client, "alter_table", "hive", table.getDbName(), table.getTableName(), changed, asGiven, validWriteIds());
    }
  }

  void store(Partition changed) throws Exception {
    if (writeId == 0) {
      client.alter_partition(table.getDbName(), table.getTableName(), changed, asGiven);
    } else {
      call(changed, "setWriteId", writeId);
      call(client, "alter_partition", "hive", table.getDbName(), table.getTableName(), changed, asGiven, validWriteIds());
    }
  }

  void store(ColumnStatistics statistics) throws Exception {
    if (writeId != 0) {
      SetPartitionsStatsRequest request = new SetPartitionsStatsRequest();
      request.setColStats(Collections.singletonList(statistics));
      call(request, "setWriteId", writeId);
      call(request, "setValidWriteIdList", validWriteIds());
      call(request, "setEngine", "hive");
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

  private static Object call(Object target, String name, Object... arguments) throws Exception {
    for (Method method : target.getClass().getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
        return method.invoke(target, arguments);
      }
    }
    throw new NoSuchMethodException(name);
  }
}
