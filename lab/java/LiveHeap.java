import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;

/** A function for queries: the bytes that were live in its task's heap when the first row reached it. */
@UDFType(deterministic = false)
public final class LiveHeap extends UDF {
  private long bytes;

  /** The argument only decides where in the plan the call stands. */
  public long evaluate(String after) {
    if (bytes == 0) {
      System.gc();
      bytes = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
    return bytes;
  }
}
