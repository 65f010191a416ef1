import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.exec.*;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.plan.*;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.tez.common.counters.CounterGroup;
import org.apache.tez.common.counters.DAGCounter;
import org.apache.tez.common.counters.TezCounters;
import org.json.JSONArray;
import org.json.JSONObject;

/** Compiles a query and reports each stage's reducer count, which EXPLAIN leaves out. */
final class Plans {
  /** With `run`, also executes the query and reports Tez's counters. */
  static void describe(String sql, boolean run, HiveConf conf, JSONObject answer) throws Exception {
    Driver driver = new Driver(conf);
    try {
      ThreadMXBean threads = ManagementFactory.getThreadMXBean();
      long used = threads.getCurrentThreadCpuTime();
      long start = System.nanoTime();
      CommandProcessorResponse response = driver.compileAndRespond(sql);
      answer.put("compile_ms", (System.nanoTime() - start) / 1e6);
      answer.put("compile_processor_ms", (threads.getCurrentThreadCpuTime() - used) / 1e6);
      if (driver.getPlan() == null) {
        throw new IllegalStateException(String.valueOf(response));
      }
      JSONArray stages = new JSONArray();
      Set<Task<?>> tasks = new LinkedHashSet<>();
      collect(driver.getPlan().getRootTasks(), tasks);
      for (Task<?> task : tasks) {
        describe(task, conf, stages);
      }
      answer.put("stages", stages);
      if (run) {
        start = System.nanoTime();
        CommandProcessorResponse outcome = driver.run();
        answer.put("run_ms", (System.nanoTime() - start) / 1e6);
        for (Task<?> task : tasks) {
          if (task instanceof TezTask) {
            count(((TezTask) task).getTezCounters(), outcome, answer);
          }
        }
      }
    } finally {
      driver.close();
      driver.destroy();
    }
  }

  /** Adds the tasks that ran, in all and in each vertex, and the bytes that each edge carried. */
  private static void count(TezCounters counters, CommandProcessorResponse outcome, JSONObject answer) throws Exception {
    if (counters == null) {
      throw new IllegalStateException(String.valueOf(outcome));
    }
    JSONObject edges = new JSONObject();
    for (CounterGroup group : counters) {
      Matcher edge = Pattern.compile("TaskCounter_(.+)_OUTPUT_((?:Reducer|Map)_\\d+)").matcher(group.getName());
      if (edge.find()) {
        String name = (edge.group(1) + " -> " + edge.group(2)).replace('_', ' ');
        edges.put(name, group.findCounter("OUTPUT_BYTES").getValue());
      }
    }
    JSONObject vertices = new JSONObject();
    for (Object next : (List<?>) Reflect.call(Reflect.call(SessionState.get(), "getProgressMonitor"), "rows")) {
      List<?> row = (List<?>) next; // name, mode, status, total, ...
      vertices.put(row.get(0).toString().replaceAll("[ .]+$", ""), Integer.parseInt(row.get(3).toString()));
    }
    answer.put("vertex_tasks", vertices);
    answer.put("output_bytes", edges).put("tasks", counters.findCounter(DAGCounter.NUM_SUCCEEDED_TASKS).getValue());
  }

  /** Follows the tasks that always run; a conditional task's branches are chosen at run time. */
  private static void collect(List<?> tasks, Set<Task<?>> seen) {
    for (Object next : tasks == null ? new ArrayList<>() : tasks) {
      Task<?> task = (Task<?>) next;
      if (seen.add(task)) {
        collect(task.getChildTasks(), seen);
      }
    }
  }

  private static void describe(Task<?> task, HiveConf conf, JSONArray stages) throws Exception {
    Object work = task.getWork();
    if (work instanceof TezWork) {
      TezWork dag = (TezWork) work;
      for (BaseWork vertex : dag.getAllWork()) {
        JSONObject inputs = new JSONObject();
        for (BaseWork parent : dag.getParents(vertex)) {
          inputs.put(parent.getName(), dag.getEdgeType(parent, vertex).name());
        }
        stages.put(stage(vertex).put("inputs", inputs));
      }
    } else if (work.getClass().getSimpleName().equals("SparkWork")) { // a class that Hive 4 lacks
      for (Object vertex : (List<?>) work.getClass().getMethod("getAllWork").invoke(work)) {
        JSONObject senders = new JSONObject();
        for (Object parent : (List<?>) work.getClass().getMethod("getParents", BaseWork.class).invoke(work, vertex)) {
          Object edge = work.getClass().getMethod("getEdgeProperty", BaseWork.class, BaseWork.class).invoke(work, parent, vertex);
          senders.put(((BaseWork) parent).getName(), edge.getClass().getMethod("getShuffleType").invoke(edge));
        }
        stages.put(stage((BaseWork) vertex).put("spark_inputs", senders));
      }
    } else if (work instanceof MapredWork) {
      MapredWork job = (MapredWork) work;
      JSONObject stage = stage(job.getMapWork()).put("name", task.getId());
      if (job.getReduceWork() != null) {
        stage.put("reducers", mapReduceCount(task, job, conf)).put("reduce", stage(job.getReduceWork()));
      }
      stages.put(stage);
    } else if (task instanceof ConditionalTask && task.getChildTasks() == null) {
      stages.put(new JSONObject().put("name", task.getId()).put("conditional", true));
    }
  }

  /** Repeats the decision that Hive makes just before it submits a MapReduce job. */
  private static Object mapReduceCount(Task<?> task, MapredWork job, HiveConf conf) throws Exception {
    int planned = job.getReduceWork().getNumReduceTasks();
    int fixed = conf.getInt("mapreduce.job.reduces", -1);
    if (planned >= 0 || fixed > 0) {
      return planned >= 0 ? planned : fixed;
    }
    for (Operator<?> scan : job.getMapWork().getAliasToWork().values()) {
      if (((TableScanDesc) scan.getConf()).getTableMetadata() == null) {
        return JSONObject.NULL; // it reads an earlier job's output, which does not exist yet
      }
    }
    return Utilities.estimateNumberOfReducers(conf,
        Utilities.getInputSummary(new Context(conf), job.getMapWork(), null),
        job.getMapWork(), job.isFinalMapRed());
  }

  private static JSONObject stage(BaseWork work) throws Exception {
    JSONObject stage = new JSONObject().put("name", work.getName());
    if (work instanceof MergeJoinWork) { // a join wraps the vertex that runs it, and those of its other sorted inputs
      for (BaseWork other : ((MergeJoinWork) work).getBaseWorkList()) {
        stage.append("merged", stage(other));
      }
      work = ((MergeJoinWork) work).getMainWork();
    }
    if (work instanceof ReduceWork) {
      ReduceWork reduce = (ReduceWork) work;
      boolean auto = reduce.isAutoReduceParallelism();
      stage.put("reducers", auto ? reduce.getMaxReduceTasks() : reduce.getNumReduceTasks());
      stage.put("lowest", auto ? reduce.getMinReduceTasks() : reduce.getNumReduceTasks());
    }
    if (Reflect.has(work, "getInputSourceToRuntimeValuesInfo")) {
      for (Object sender : ((Map<?, ?>) Reflect.call(work, "getInputSourceToRuntimeValuesInfo")).keySet()) {
        stage.append("semijoins", sender);
      }
    }
    Operators operators = new Operators();
    if (!(work instanceof UnionWork)) {
      for (Operator<?> root : work.getAllRootOperators()) {
        operators.add(root, 0);
      }
    }
    return stage.put("operators", operators.texts).put("depths", operators.depths);
  }
}
