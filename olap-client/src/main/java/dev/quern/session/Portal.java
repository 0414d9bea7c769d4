package dev.quern.session;

import dev.quern.access.User;
import dev.quern.operator.JobMetrics;
import dev.quern.sql.Prepared;
import dev.quern.sql.SqlText;
import dev.quern.statement.Outcome;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.vector.Batch;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A statement with its values, and how far it has run. The protocol binds portals, and DECLARE makes them too. */
public final class Portal {
    private final Connection connection;
    private final SqlText text;
    private final Prepared.@Nullable Result result;
    private @Nullable PausedQuery query;
    private @Nullable Outcome outcome;
    private boolean begun;

    /** The rights under which a paused query was bound. */
    private @Nullable User starter;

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
        long rows = 0;
        if (!begun) {
            start(handler);
        }
        if (query != null) {
            handler.columns(query.names(), query.types());
            rows = next(maxRows <= 0 ? Long.MAX_VALUE : maxRows, handler::batch, handler);
            outcome = query.outcome();
            if (outcome == null) {
                return Optional.empty();
            }
        } else if (outcome == null || result == null) {
            throw new QuernException(ErrorCode.WRONG_STATE, "the portal has run, and cannot run again.");
        }
        Outcome last = new Outcome(rows, "", new JobMetrics(), outcome.tag().replaceFirst("\\d+$", "" + rows));
        handler.completed(last);
        return Optional.of(last);
    }

    /** Takes the snapshot. */
    void start(ResultHandler caller) {
        begun = true;
        starter = connection.user();
        connection.portals().checkRoomToPause();
        PausedQuery started = new PausedQuery();
        query = connection.cancellable(turn -> {
            started.start((sink, cancellation) -> connection.execute(text, sink, cancellation), caller, turn);
            return started;
        });
    }

    long next(long rows, Consumer<Batch> taker, ResultHandler caller) {
        if (!begun) {
            start(caller);
        } else if (starter != null) {
            connection.user().checkKeeps(starter);
        }
        PausedQuery paused = query;
        return paused == null ? 0 : connection.cancellable(turn -> paused.fetch(rows, taker, caller, turn));
    }

    boolean isPaused() {
        return query != null && query.outcome() == null;
    }

    void close() {
        if (query != null) {
            query.close();
        }
    }
}
