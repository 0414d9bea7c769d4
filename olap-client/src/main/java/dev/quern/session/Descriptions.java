package dev.quern.session;

import dev.quern.explain.Explainer;
import dev.quern.operator.JobMetrics;
import dev.quern.plan.Expr;
import dev.quern.sql.CommandTags;
import dev.quern.sql.Prepared;
import dev.quern.sql.SessionCommand;
import dev.quern.sql.SqlText;
import dev.quern.sql.Statement;
import dev.quern.statement.Outcome;
import dev.quern.statement.ResultSink;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Learns the columns of a statement without letting it change anything. */
final class Descriptions implements ResultHandler {
    private Prepared.@Nullable Result result;

    /** Gives the sink the columns, if there are any. Returns null for a listing, which has to run to show them. */
    static @Nullable Outcome describe(Statement statement, SqlText text, SessionState state, ResultSink sink) {
        if (statement instanceof Statement.Query query) {
            sink.columns(
                    query.columnNames(),
                    query.relation().columns().stream().map(Expr::type).toList());
        } else if (statement instanceof Statement.Explain) {
            sink.columns(List.of(Explainer.COLUMN), List.of(DataType.VARCHAR));
        } else if (statement instanceof Statement.Session session
                && session.command() instanceof SessionCommand.Fetch fetch) {
            Fetches.describe(state.portal(fetch.name()), fetch, sink);
        } else if (CommandTags.of(statement, text, 0).equals("SHOW")) {
            return null;
        }
        return new Outcome(0, "", new JobMetrics());
    }

    Prepared.@Nullable Result result() {
        return result;
    }

    @Override
    public void columns(List<String> names, List<DataType> types) {
        result = new Prepared.Result(names, types);
    }

    @Override
    public void batch(Batch batch) {}
}
