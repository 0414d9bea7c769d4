package dev.quern.session;

import dev.quern.access.User;
import dev.quern.hadoop.JobListener;
import dev.quern.operator.Cancellation;
import dev.quern.operator.JobMetrics;
import dev.quern.sql.Prepared;
import dev.quern.sql.SqlText;
import dev.quern.statement.Outcome;
import dev.quern.statement.ResultSink;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement with its values, and how far it has run. The protocol binds portals, and DECLARE makes them too. */
public final class Portal {
    private final Connection connection;
    private final SqlText text;
    private final Prepared.@Nullable Result result;
    private final Scroller scroller = new Scroller();
    private @Nullable PausedQuery query;

    /** Set if it ran to its end in one go. */
    private @Nullable Outcome outcome;

    /** The rights under which a paused query was bound. */
    private @Nullable User starter;

    private boolean readsTransactionFiles;
    private boolean begun;
    private boolean closed;

    Portal(Connection connection, SqlText text, Prepared.@Nullable Result result) {
        this.connection = connection;
        this.text = text;
        this.result = result;
    }

    /** Null if it returns no rows. */
    public Prepared.@Nullable Result result() {
        return query == null ? result : new Prepared.Result(query.names(), query.types());
    }

    /**
     * Runs the statement, or goes on with it. Each call gives the handler the columns first, if there are any.
     *
     * @param maxRows 0 for all
     * @return empty if it has paused after so many rows; else the outcome, whose tag counts the rows of this call
     */
    public Optional<Outcome> fetch(long maxRows, ResultHandler handler) {
        if (!begun && (maxRows <= 0 || result == null)) {
            begun = true;
            outcome = connection.execute(text, handler);
            return Optional.of(outcome);
        }
        long wanted = maxRows <= 0 ? Long.MAX_VALUE : maxRows;
        long rows = connection.cancellable(turn -> {
            if (!begun) {
                start(handler, handler.jobs(), turn);
            }
            Scroller.Source source = source(handler, turn);
            if (query != null) {
                handler.columns(query.names(), query.types());
            }
            return scroller.forward(wanted, handler::batch, source);
        });
        Outcome whole = query == null ? outcome : query.outcome();
        if (rows == wanted || whole == null) {
            return Optional.empty();
        }
        Outcome last = new Outcome(rows, "", new JobMetrics(), whole.tag().replaceFirst("\\d+$", "" + rows));
        handler.completed(last);
        return Optional.of(last);
    }

    /** Binds and plans the statement, which takes its snapshot. */
    void start(ResultSink caller, JobListener jobs, Cancellation turn) {
        connection.portals().checkRoomToPause();
        starter = connection.user();
        begun = true;
        PausedQuery started = new PausedQuery();
        started.start((sink, cancellation) -> connection.execute(text, sink, cancellation), caller, jobs, turn);
        query = started;
        readsTransactionFiles = connection.portals().transactionKeepsFiles();
    }

    /** The rows that the query has yet to give, for as long as the turn lasts. */
    Scroller.Source source(ResultSink caller, Cancellation turn) {
        connection.portals().checkMayGoOn(starter);
        if (!begun && result != null) {
            start(caller, JobListener.NONE, turn);
        }
        PausedQuery paused = query;
        if (paused == null && (outcome == null || result == null)) {
            throw new QuernException(ErrorCode.WRONG_STATE, "the portal has no rows to fetch, and cannot run again.");
        }
        return (rows, taker) -> paused == null ? 0 : paused.fetch(rows, taker, caller, turn);
    }

    Scroller scroller() {
        if (closed) {
            throw new QuernException(ErrorCode.UNKNOWN_CURSOR, "the cursor has been closed.");
        }
        return scroller;
    }

    String text() {
        return text.text();
    }

    boolean isPaused() {
        return query != null && query.isPaused();
    }

    /** Whether its remaining rows must be read before its transaction commits. */
    boolean needsTransaction() {
        return readsTransactionFiles && isPaused();
    }

    void close() {
        closed = true;
        if (query != null) {
            query.close();
        }
        scroller.close();
    }
}
