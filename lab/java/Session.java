import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringReader;
import java.util.Iterator;
import org.apache.hadoop.hive.cli.CliDriver;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.tez.TezSessionPoolManager;
import org.apache.hadoop.hive.ql.exec.tez.TezSessionState;
import org.apache.hadoop.hive.ql.processors.SetProcessor;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.json.JSONObject;

/**
 * A Hive session that answers each JSON line on its input with one on its output.
 * A request may hold `settings`, a `script` for Hive's command line and `sql` to compile, applied in that order.
 * `assignments` go straight to the processor of SET, which from 4.0 on throws if it refuses one.
 * With `ends_tez`, Tez's master stops afterwards, so that the next query is a YARN application of its own.
 * With `beeline`, that client runs the script. With `trace`, the answer lists each command that the client sent.
 */
public final class Session {
  private final TracedState state = new TracedState(new HiveConf(SessionState.class));
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final ByteArrayOutputStream complaints = new ByteArrayOutputStream();

  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, "UTF-8");
    System.setOut(System.err);
    Session session = new Session();
    session.open();
    HiveConf conf = session.state.getConf();
    HiveConf pristine = new HiveConf(conf);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    for (String line; (line = in.readLine()) != null; ) {
      JSONObject answer = new JSONObject();
      JSONObject request = new JSONObject(line);
      try {
        session.serve(request, answer);
      } catch (Throwable failure) {
        failure.printStackTrace();
        answer.put("error", failure + " " + session.complaints.toString("UTF-8"));
      }
      if (request.optBoolean("ends_tez")) {
        session.endTez();
      }
      session.state.endTrace(answer);
      conf.clear();
      pristine.forEach(entry -> conf.set(entry.getKey(), entry.getValue()));
      session.state.getHiveVariables().clear();
      session.state.getOverriddenConfigurations().clear();
      out.println(answer);
    }
    Runtime.getRuntime().halt(0); // local Tez can hang in its shutdown hooks
  }

  /** Up to 3.1 the command line returns a status; 4.0 throws instead. */
  static void check(Object status) {
    if (status instanceof Integer && (Integer) status != 0) {
      throw new IllegalStateException("status " + status);
    }
  }

  private void open() throws Exception {
    redirect("out", printed);
    redirect("err", complaints);
    redirect("info", complaints);
    SessionState.start(state);
  }

  /** The method is static from 3.0 on. */
  private void endTez() throws Exception {
    if (state.getTezSession() != null) {
      TezSessionPoolManager.class.getMethod("closeIfNotDefault", TezSessionState.class, boolean.class)
          .invoke(TezSessionPoolManager.getInstance(), state.getTezSession(), false);
      state.setTezSession(null);
    }
  }

  /** These fields are PrintStreams up to 3.1, and a subclass of it in 4.0. */
  private void redirect(String name, ByteArrayOutputStream into) throws Exception {
    java.lang.reflect.Field field = SessionState.class.getField(name);
    field.set(state, field.getType().getConstructor(java.io.OutputStream.class, boolean.class, String.class)
        .newInstance(into, true, "UTF-8"));
  }

  private void serve(JSONObject request, JSONObject answer) throws Exception {
    printed.reset();
    complaints.reset();
    state.setCurrentDatabase(request.optString("database", "default"));
    if (request.optBoolean("trace")) {
      state.startTrace();
    }
    JSONObject settings = request.has("settings") ? request.getJSONObject("settings") : new JSONObject();
    for (Iterator<?> keys = settings.keys(); keys.hasNext(); ) {
      String key = (String) keys.next();
      state.getConf().set(key, settings.getString(key));
    }
    if (request.optBoolean("beeline")) {
      Beeline.run(request.getString("script"), new PrintStream(complaints, true, "UTF-8"));
    } else if (!request.optString("script", "").isEmpty()) {
      check(new CliDriver().processReader(new BufferedReader(new StringReader(request.getString("script")))));
    }
    for (int i = 0; request.has("assignments") && i < request.getJSONArray("assignments").length(); i++) {
      new SetProcessor().run(request.getJSONArray("assignments").getString(i));
    }
    answer.put("printed", printed.toString("UTF-8"));
    if (request.has("sql")) {
      Plans.describe(request.getString("sql"), request.optBoolean("run"), state.getConf(), answer);
    }
    if (request.has("create")) {
      Tables.create(request.getJSONObject("create"), state.getCurrentDatabase());
    }
  }
}
