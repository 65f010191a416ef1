import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.Validator;
import org.apache.hadoop.hive.ql.processors.SetProcessor;

/** Prints every key that Hive, Tez or Hadoop declares as a line of: key, owner, type, default, constraint. */
public final class Keys {
  private static final String[] TEZ_CLASSES = {
    "org.apache.tez.dag.api.TezConfiguration",
    "org.apache.tez.runtime.library.api.TezRuntimeConfiguration",
    "org.apache.tez.dag.library.vertexmanager.ShuffleVertexManager",
    "org.apache.tez.dag.library.vertexmanager.FairShuffleVertexManager",
    "org.apache.tez.mapreduce.grouper.TezSplitGrouper",
    "org.apache.tez.mapreduce.hadoop.MRJobConfig",
    "org.apache.tez.runtime.library.cartesianproduct.CartesianProductVertexManager",
  };
  private static final String HADOOP_INTS = "mapreduce\\.((map|reduce)\\.(memory\\.mb|cpu\\.vcores)|task\\.io\\.sort\\.mb)"
      + "|yarn\\.scheduler\\.(min|max)imum-allocation-mb|yarn\\.app\\.mapreduce\\.am\\.resource\\.(mb|cpu-vcores)";
  private static final String HADOOP_FLOATS = "mapreduce\\.job\\.heap\\.memory-mb\\.ratio";
  private static final String HADOOP_STRINGS = "mapred\\.child\\.java\\.opts|yarn\\.app\\.mapreduce\\.am\\.command-opts";
  private static final String WHITELIST = "hive.security.authorization.sqlstd.confwhitelist";
  private static final Map<String, String> LINES = new TreeMap<>();

  public static void main(String[] args) throws Exception {
    Configuration hadoop = new Configuration(false);
    hadoop.addResource("mapred-default.xml");
    hadoop.addResource("yarn-default.xml");
    addHadoop(hadoop, HADOOP_INTS, "int");
    addHadoop(hadoop, HADOOP_FLOATS, "float");
    addHadoop(hadoop, HADOOP_STRINGS, "string");
    for (String name : TEZ_CLASSES) {
      if (Keys.class.getResource("/" + name.replace('.', '/') + ".class") != null) {
        addTez(Class.forName(name));
      }
    }
    for (HiveConf.ConfVars key : HiveConf.ConfVars.values()) {
      add(key.varname, "hive", typeName((Class<?>) read(key, "valClass")), key.getDefaultExpr(), constraint((Validator) read(key, "validator")));
    }
    // What HiveServer2 lets a session change once authorization is on.
    HiveConf hive = new HiveConf();
    add(WHITELIST, "hive", "string", null, "stock " + hive.get(WHITELIST));
    for (Object key : retired()) {
      if (!LINES.containsKey(key.toString())) {
        add(key.toString(), "retired", "string", null, "");
      }
    }
    LINES.values().forEach(System.out::println);
  }

  /** The keys that SET accepts and nothing declares. Hive 1 has none. */
  private static Iterable<?> retired() throws Exception {
    try {
      Field keys = SetProcessor.class.getDeclaredField("removedConfigs");
      keys.setAccessible(true);
      return (Iterable<?>) keys.get(null);
    } catch (NoSuchFieldException none) {
      return Collections.emptyList();
    }
  }

  private static void addHadoop(Configuration defaults, String keys, String type) {
    defaults.getValByRegex("^(" + keys + ")$").forEach((key, value) -> add(key, "hadoop", type, value, ""));
  }

  private static void addTez(Class<?> declaring) throws Exception {
    for (Field field : declaring.getFields()) {
      Object key = field.getType() == String.class ? field.get(null) : null;
      if (key == null || !key.toString().matches("tez\\..*[^.]") || field.getName().endsWith("_DEFAULT")) {
        continue;
      }
      String type = declaredType(field);
      try {
        Object value = declaring.getField(field.getName() + "_DEFAULT").get(null);
        add(key.toString(), "tez", value == null ? type : typeName(value.getClass()), value, "");
      } catch (NoSuchFieldException noDefault) {
        add(key.toString(), "tez", type, null, "");
      }
    }
  }

  private static String declaredType(Field field) throws Exception {
    for (Annotation it : field.getAnnotations()) {
      if (it.annotationType().getSimpleName().equals("ConfigurationProperty")) {
        return Reflect.call(it, "type").toString().replace("integer", "int");
      }
    }
    return "string";
  }

  private static String typeName(Class<?> type) {
    String name = type.getSimpleName().toLowerCase().replace("integer", "int");
    return name.matches("int|long|float|double|boolean") ? name : "string";
  }

  private static String constraint(Validator validator) throws Exception {
    String name = validator == null ? "" : validator.getClass().getSimpleName(); // for the classes that Hive 1 lacks
    if (validator instanceof Validator.StringSet) {
      String kind = Boolean.TRUE.equals(read(validator, "caseSensitive")) ? "exactly " : "one-of ";
      return kind + String.join(" ", ((Validator.StringSet) validator).getExpected());
    } else if (validator instanceof Validator.RangeValidator) {
      return "range " + read(validator, "lower") + " " + read(validator, "upper");
    } else if (validator instanceof Validator.TimeValidator) {
      return "time " + ((Validator.TimeValidator) validator).getTimeUnit().name().toLowerCase() + bounds(validator);
    } else if (name.equals("SizeValidator")) {
      return "size" + bounds(validator);
    } else if (validator instanceof Validator.PatternSet) {
      return "matching " + read(validator, "expected").toString().replaceAll("^.|.$|,", "");
    } else if (name.equals("WritableDirectoryValidator")) {
      return "directory writable";
    }
    return validator instanceof Validator.RatioValidator ? "range 0 1" : "";
  }

  /** The lowest and highest whole values that pass. */
  private static String bounds(Validator validator) throws Exception {
    Long min = (Long) read(validator, "min");
    Long max = (Long) read(validator, "max");
    return " " + (min == null ? null : min + ((Boolean) read(validator, "minInclusive") ? 0 : 1))
        + " " + (max == null ? null : max - ((Boolean) read(validator, "maxInclusive") ? 0 : 1));
  }

  private static Object read(Object holder, String name) throws Exception {
    Field field = holder.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(holder);
  }

  private static void add(String key, String owner, String type, Object value, String constraint) {
    String text = value == null ? "" : value.toString().replaceAll("\\s+", " ");
    LINES.put(key, String.join("\t", key, owner, type, text, constraint));
  }
}
