import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.*;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;

/**
 * `DeleteFiles FOLDER SEED` has Iceberg's Java library commit a table with every kind of delete file, and plan scans
 * of it. Its manifests are real, and the files that they name are not there. Prints the location of its metadata, and
 * what each scan reads.
 */
public final class DeleteFiles {
  private static final Schema SCHEMA = new Schema(
      Types.NestedField.required(1, "id", Types.LongType.get()),
      Types.NestedField.optional(2, "region", Types.StringType.get()));
  private static final String[] REGIONS = {"eu", "us", "za"};
  private static final int ROWS = 1000;

  private final Table table;
  private final Random random;
  private final List<DataFile> live = new ArrayList<>();
  private int named;

  private DeleteFiles(String folder, long seed) {
    Map<String, String> properties = Map.of("format-version", "2", "write.metadata.compression-codec", "gzip");
    table = new HadoopTables(new Configuration()).create(SCHEMA, PartitionSpec.unpartitioned(), properties, folder);
    table.updateSpec().addField("region").commit();
    random = new Random(seed);
  }

  public static void main(String[] args) throws Exception {
    DeleteFiles it = new DeleteFiles(args[0], Long.parseLong(args[1]));
    it.write();
    List<String> scans = new ArrayList<>(List.of(it.scan("id >= 0", Expressions.greaterThanOrEqual("id", 0))));
    for (String region : REGIONS) {
      long id = it.random.nextInt(it.named * ROWS);
      Expression own = Expressions.equal("region", region);
      scans.add(it.scan("region = '" + region + "'", own));
      scans.add(it.scan("id < " + id, Expressions.lessThan("id", id)));
      scans.add(it.scan("region = '" + region + "' and id > " + id, Expressions.and(own, Expressions.greaterThan("id", id))));
    }
    String location = ((BaseTable) it.table).operations().current().metadataFileLocation();
    System.out.printf("{\"metadata_location\": \"%s\", \"scans\": %s}%n", location, scans);
  }

  private void write() {
    for (int round = 0; round < 12; round++) {
      AppendFiles append = table.newAppend().appendFile(data(REGIONS[round % 3]));
      append.appendFile(data(REGIONS[random.nextInt(3)])).commit();
      DataFile target = live.get(random.nextInt(live.size()));
      ByteBuffer path = ByteBuffer.wrap(target.location().getBytes(StandardCharsets.UTF_8));
      Map<Integer, ByteBuffer> bounds = Map.of(MetadataColumns.DELETE_FILE_PATH.fieldId(), path);
      RowDelta delta = table.newRowDelta();
      delta.addDeletes(deletes(target).ofPositionDeletes().withMetrics(new Metrics(7L, null, null, null, null, bounds, bounds)).build());
      if (round % 4 == 1) {
        delta.addDeletes(deletes(live.get(random.nextInt(live.size()))).ofPositionDeletes().build());
      } else if (round % 4 == 2) {
        delta.addDeletes(deletes(target).ofEqualityDeletes(1).build()).addRows(data(target.partition().get(0, String.class)));
      } else if (round == 3) {
        delta.addDeletes(deletes(table.specs().get(0)).ofEqualityDeletes(1).build());
      }
      delta.commit();
      if (round % 5 == 4) {
        // Its deletes stay behind, and apply to nothing.
        live.remove(target);
        table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId()).deleteFile(target)
            .addFile(data(target.partition().get(0, String.class))).commit();
      }
    }
  }

  private DataFile data(String region) {
    long first = (long) named * ROWS;
    Metrics metrics = new Metrics((long) ROWS, null, Map.of(1, (long) ROWS), Map.of(1, 0L), null, id(first), id(first + ROWS - 1));
    live.add(DataFiles.builder(table.spec()).withPath(path()).withPartitionPath("region=" + region)
        .withFileSizeInBytes(20_000 + random.nextInt(9000)).withMetrics(metrics).build());
    return live.get(live.size() - 1);
  }

  private FileMetadata.Builder deletes(DataFile beside) {
    return deletes(table.spec()).withPartition(beside.partition());
  }

  private FileMetadata.Builder deletes(PartitionSpec spec) {
    return FileMetadata.deleteFileBuilder(spec).withPath(path()).withFileSizeInBytes(900).withRecordCount(1 + random.nextInt(20));
  }

  private String path() {
    return table.location() + "/data/" + named++ + ".parquet";
  }

  private static Map<Integer, ByteBuffer> id(long value) {
    return Map.of(1, Conversions.toByteBuffer(Types.LongType.get(), value));
  }

  private String scan(String sql, Expression filter) throws Exception {
    long files = 0, records = 0, bytes = 0;
    Map<String, DeleteFile> deletes = new HashMap<>();
    try (CloseableIterable<FileScanTask> tasks = table.newScan().filter(filter).planFiles()) {
      for (FileScanTask task : tasks) {
        files++;
        records += task.file().recordCount();
        bytes += task.file().fileSizeInBytes();
        task.deletes().forEach(it -> deletes.put(it.location(), it));
      }
    }
    long[] deleted = new long[FileContent.values().length];
    deletes.values().forEach(it -> deleted[it.content().id()] += it.recordCount());
    return String.format("{\"filter\": \"%s\", \"files\": %d, \"records\": %d, \"total_bytes\": %d, \"delete_files\": %d, "
        + "\"position_deletes\": %d, \"equality_deletes\": %d}", sql, files, records, bytes, deletes.size(), deleted[1], deleted[2]);
  }
}
