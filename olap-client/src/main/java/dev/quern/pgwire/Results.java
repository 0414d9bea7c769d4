package dev.quern.pgwire;

import dev.quern.catalog.PgType;
import dev.quern.session.ResultHandler;
import dev.quern.sql.Prepared;
import dev.quern.statement.CopyChannel;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends what one statement produces. The engine calls it from any thread, and only understands its own failures. */
final class Results implements ResultHandler {
    private final Peer peer;
    private final Formats formats;
    private final Consumer<Prepared.Result> onColumns;
    private @Nullable RowWriter rows;

    private Results(Peer peer, Formats formats, Consumer<Prepared.Result> onColumns) {
        this.peer = peer;
        this.formats = formats;
        this.onColumns = onColumns;
    }

    /** For a simple query, whose rows are text and follow their description. */
    static Results describing(Peer peer) {
        return new Results(peer, Formats.TEXT, columns -> RowWriter.describe(peer.out(), columns, Formats.TEXT));
    }

    /** For a portal, whose client reads the rows by what it was told before. */
    static Results describedAs(Prepared.@Nullable Result described, Formats formats, Peer peer) {
        return new Results(peer, formats, columns -> {
            if (described == null || !oids(described).equals(oids(columns))) {
                throw Prepared.stale();
            }
        });
    }

    private static List<Integer> oids(Prepared.Result columns) {
        return columns.types().stream().map(PgType::oidOf).toList();
    }

    @Override
    public void columns(List<String> names, List<DataType> types) {
        peer.forEngine(() -> onColumns.accept(new Prepared.Result(names, types)));
        rows = new RowWriter(peer.out(), types, formats, peer.connection().timeZone());
    }

    @Override
    public void batch(Batch batch) {
        peer.forEngine(() -> {
            peer.activity().check();
            Objects.requireNonNull(rows).write(batch);
        });
    }

    @Override
    public CopyChannel copyChannel() {
        return new Copies(peer, this::notice);
    }

    @Override
    public void notice(String message) {
        try {
            Reports.notice(peer.out(), message);
        } catch (Hangup gone) {
            // A notice may follow a commit, which must not be reported as a failure.
            peer.activity().end(gone);
        }
    }
}
