import java.lang.reflect.Field;
import org.apache.thrift.protocol.TField;
import org.json.JSONObject;

/**
 * `Structs NAME...` prints the fields of Hive's own Thrift classes as {class: {field: [id, wire type]}}.
 * A class that this release lacks is left out.
 */
public final class Structs {
  private static final String[] PACKAGES = {
    "org.apache.hadoop.hive.metastore.api.",
    "org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore$",
    "com.facebook.fb303.FacebookService$",
  };

  public static void main(String[] names) throws Exception {
    JSONObject classes = new JSONObject();
    for (String name : names) {
      for (String prefix : PACKAGES) {
        if (Structs.class.getResource("/" + (prefix + name).replace('.', '/') + ".class") != null) {
          classes.put(name, fields(Class.forName(prefix + name)));
        }
      }
    }
    System.out.println(classes);
  }

  private static JSONObject fields(Class<?> struct) throws Exception {
    JSONObject fields = new JSONObject();
    for (Field constant : struct.getDeclaredFields()) {
      if (constant.getType() == TField.class) {
        constant.setAccessible(true);
        TField field = (TField) constant.get(null);
        fields.put(field.name, new org.json.JSONArray().put(field.id).put(field.type));
      }
    }
    return fields;
  }
}
