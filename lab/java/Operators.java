import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.*;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.json.JSONArray;

/**
 * The operators of one stage, depth first, each as "NAME rows bytes" with a scan's table or a sink's target after it.
 * With `lab.details=true`, " -- ", its number and what it computes follow, for finding out why an estimate differs.
 */
final class Operators {
  final JSONArray texts = new JSONArray();
  /** For each of those, the number of operators between it and the start of the stage. */
  final JSONArray depths = new JSONArray();
  private final Set<Operator<?>> seen = new HashSet<>();
  private final boolean wantsDetails = SessionState.get().getConf().getBoolean("lab.details", false);

  void add(Operator<?> operator, int depth) throws Exception {
    if (!seen.add(operator)) {
      return;
    }
    Statistics stats = operator.getStatistics();
    String size = stats == null ? "" : " " + stats.getNumRows() + " " + stats.getDataSize();
    String details = wantsDetails ? " -- @" + operator.getIdentifier() + " " + details(operator.getConf()) + columns(stats) : "";
    texts.put(operator.getName() + size + place(operator.getConf()) + details);
    depths.put(depth);
    if (operator.getChildOperators() != null) {
      for (Operator<?> child : operator.getChildOperators()) {
        add(child, depth + 1);
      }
    }
  }

  private static String place(Object desc) {
    if (desc instanceof TableScanDesc && ((TableScanDesc) desc).getTableMetadata() != null) {
      return " " + ((TableScanDesc) desc).getTableMetadata().getTableName();
    } else if (desc instanceof ReduceSinkDesc && ((ReduceSinkDesc) desc).getOutputName() != null) {
      return " -> " + ((ReduceSinkDesc) desc).getOutputName();
    } else if (desc instanceof DynamicPruningEventDesc) {
      return " -> " + ((DynamicPruningEventDesc) desc).getVertexName();
    }
    return "";
  }

  private static String details(Object desc) throws Exception {
    if (desc instanceof TableScanDesc) {
      TableScanDesc scan = (TableScanDesc) desc;
      String filter = scan.getFilterExpr() == null ? "" : " where " + scan.getFilterExpr().getExprString();
      return scan.getAlias() + scan.getNeededColumns() + filter;
    } else if (desc instanceof FilterDesc) {
      return ((FilterDesc) desc).getPredicate().getExprString();
    } else if (desc instanceof SelectDesc) {
      return (((SelectDesc) desc).isSelectStar() ? "*" : "") + expressions(((SelectDesc) desc).getColList());
    } else if (desc instanceof GroupByDesc) {
      GroupByDesc group = (GroupByDesc) desc;
      return group.getMode() + expressions(group.getKeys()) + group.getAggregatorStrings();
    } else if (desc instanceof JoinDesc && ((JoinDesc) desc).getConds() != null) {
      JoinDesc join = (JoinDesc) desc;
      List<?> residual = Reflect.has(join, "getResidualFilterExprs") ? (List<?>) Reflect.call(join, "getResidualFilterExprs") : null;
      String big = desc instanceof MapJoinDesc ? " big " + ((MapJoinDesc) desc).getPosBigTable() : "";
      return Arrays.stream(join.getConds()).map(JoinCondDesc::getJoinCondString).reduce("", String::concat)
          + expressions(residual) + big;
    } else if (desc instanceof ReduceSinkDesc) {
      ReduceSinkDesc sink = (ReduceSinkDesc) desc;
      return expressions(sink.getKeyCols()) + expressions(sink.getPartitionCols()) + expressions(sink.getValueCols())
          + sink.getReducerTraits() + " reducers " + sink.getNumReducers();
    } else if (desc instanceof DynamicPruningEventDesc) {
      return ((DynamicPruningEventDesc) desc).getPartKeyString();
    }
    return "";
  }

  private static String expressions(List<?> list) {
    List<String> texts = new ArrayList<>();
    for (Object expression : list == null ? new ArrayList<>() : list) {
      texts.add(((ExprNodeDesc) expression).getExprString().replace("_col", "_").replace("reducesinkkey", "k"));
    }
    return "{" + String.join(" ", texts) + "}";
  }

  /** The state of the column statistics, and each column as NAME:distinct/nulls/width. */
  private static String columns(Statistics stats) {
    if (stats == null || stats.getColumnStats() == null) {
      return "";
    }
    StringBuilder text = new StringBuilder(" -- " + stats.getColumnStatsState());
    for (ColStatistics it : stats.getColumnStats()) {
      text.append(" " + it.getColumnName() + ":" + it.getCountDistint() + "/" + it.getNumNulls() + "/" + it.getAvgColLen());
    }
    return text.toString();
  }
}
