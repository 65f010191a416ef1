import java.io.File;
import java.io.RandomAccessFile;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.*;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.json.JSONArray;
import org.json.JSONObject;

/**
 * Gives an existing table partitions, sparse files and statistics through the metastore's API, which is
 * many times quicker than a statement for each figure. A request is
 * {table, location?, parts: [{values, exists?, bytes, parameters?, columns}]}.
 */
final class Tables {
  static void create(JSONObject request, String database) throws Exception {
    IMetaStoreClient client = Hive.get().getMSC();
    Table table = client.getTable(database, request.getString("table"));
    table.getSd().setLocation(request.optString("location", table.getSd().getLocation()));
    try (Writer writer = new Writer(client, table)) {
      fill(table, request.getJSONArray("parts"), client, writer);
    }
  }

  private static void fill(Table table, JSONArray parts, IMetaStoreClient client, Writer writer) throws Exception {
    String database = table.getDbName();
    for (int i = 0; i < parts.length(); i++) {
      JSONObject part = parts.getJSONObject(i);
      List<String> values = new ArrayList<>();
      for (int v = 0; v < part.getJSONArray("values").length(); v++) {
        values.add(part.getJSONArray("values").getString(v));
      }
      ColumnStatisticsDesc about = new ColumnStatisticsDesc(values.isEmpty(), database, table.getTableName());
      if (values.isEmpty()) {
        writeFile(table.getSd(), part.getLong("bytes"));
        if (part.has("parameters")) {
          replace(table.getParameters(), part);
          writer.store(table);
        }
      } else {
        about.setPartName(Warehouse.makePartName(table.getPartitionKeys(), values));
        Partition partition = part.optBoolean("exists")
            ? client.getPartition(database, table.getTableName(), values)
            : client.appendPartition(database, table.getTableName(), values);
        writeFile(partition.getSd(), part.getLong("bytes"));
        if (part.has("parameters")) {
          replace(partition.getParameters(), part);
          writer.store(partition);
        }
      }
      ColumnStatistics statistics = new ColumnStatistics(about, columns(table, part.getJSONObject("columns")));
      if (statistics.getStatsObjSize() > 0) {
        writer.store(statistics);
      }
    }
  }

  private static void writeFile(StorageDescriptor storage, long bytes) throws Exception {
    if (bytes > 0) {
      File folder = new File(new Path(storage.getLocation()).toUri().getPath());
      folder.mkdirs();
      try (RandomAccessFile file = new RandomAccessFile(new File(folder, "000000_0"), "rw")) {
        file.setLength(bytes);
      }
    }
  }

  private static void replace(Map<String, String> parameters, JSONObject part) throws Exception {
    for (String key : new String[] {"numRows", "rawDataSize", "totalSize", "numFiles", "COLUMN_STATS_ACCURATE"}) {
      parameters.remove(key);
    }
    JSONObject given = part.getJSONObject("parameters");
    for (Iterator<?> keys = given.keys(); keys.hasNext(); ) {
      String key = (String) keys.next();
      parameters.put(key, given.getString(key));
    }
  }

  private static List<ColumnStatisticsObj> columns(Table table, JSONObject given) throws Exception {
    List<ColumnStatisticsObj> columns = new ArrayList<>();
    for (FieldSchema column : table.getSd().getCols()) {
      if (given.has(column.getName())) {
        ColumnStatisticsData data = data(column.getType().replaceAll("\\(.*", ""), given.getJSONObject(column.getName()));
        columns.add(new ColumnStatisticsObj(column.getName(), column.getType(), data));
      }
    }
    return columns;
  }

  private static ColumnStatisticsData data(String type, JSONObject given) throws Exception {
    long nulls = given.getLong("nulls");
    long distinct = given.optLong("distinct");
    switch (type) {
      case "boolean":
        return ColumnStatisticsData.booleanStats(new BooleanColumnStatsData(given.getLong("trues"), given.getLong("falses"), nulls));
      case "string": case "varchar": case "char":
        return ColumnStatisticsData.stringStats(new StringColumnStatsData(given.getLong("longest"), given.getDouble("mean_length"), nulls, distinct));
      case "float": case "double":
        DoubleColumnStatsData fractions = new DoubleColumnStatsData(nulls, distinct);
        fractions.setLowValue(given.getDouble("low"));
        fractions.setHighValue(given.getDouble("high"));
        return ColumnStatisticsData.doubleStats(fractions);
      case "decimal":
        DecimalColumnStatsData decimals = new DecimalColumnStatsData(nulls, distinct);
        decimals.setLowValue(decimal(given.getString("low")));
        decimals.setHighValue(decimal(given.getString("high")));
        return ColumnStatisticsData.decimalStats(decimals);
      case "date":
        DateColumnStatsData dates = new DateColumnStatsData(nulls, distinct);
        dates.setLowValue(new Date(given.getLong("low")));
        dates.setHighValue(new Date(given.getLong("high")));
        return ColumnStatisticsData.dateStats(dates);
      default:
        if (type.equals("timestamp") && ColumnStatisticsData._Fields.findByName("timestampStats") != null) {
          return timestamps(nulls, distinct, given.getLong("low"), given.getLong("high"));
        }
        LongColumnStatsData integers = new LongColumnStatsData(nulls, distinct);
        integers.setLowValue(given.getLong("low"));
        integers.setHighValue(given.getLong("high"));
        return ColumnStatisticsData.longStats(integers);
    }
  }

  /** By reflection, since these classes are new in 4.0. */
  private static ColumnStatisticsData timestamps(long nulls, long distinct, long low, long high) throws Exception {
    Class<?> time = Class.forName("org.apache.hadoop.hive.metastore.api.Timestamp");
    Class<?> kind = Class.forName("org.apache.hadoop.hive.metastore.api.TimestampColumnStatsData");
    Object data = kind.getConstructor(long.class, long.class).newInstance(nulls, distinct);
    kind.getMethod("setLowValue", time).invoke(data, time.getConstructor(long.class).newInstance(low));
    kind.getMethod("setHighValue", time).invoke(data, time.getConstructor(long.class).newInstance(high));
    return new ColumnStatisticsData(ColumnStatisticsData._Fields.findByName("timestampStats"), data);
  }

  private static Decimal decimal(String text) {
    BigDecimal value = new BigDecimal(text);
    Decimal decimal = new Decimal();
    decimal.setScale((short) value.scale());
    decimal.setUnscaled(ByteBuffer.wrap(value.unscaledValue().toByteArray()));
    return decimal;
  }
}
