package dev.quern.statement;

import dev.quern.sql.Statement;
import dev.quern.table.ChunkStore;
import dev.quern.table.TableSource;

/** What a statement reads from outside the warehouse, which is kept for its runs after a conflict. Not thread-safe. */
public final class StatementInputs implements AutoCloseable {
    private final ResultSink sink;
    private final QueriedFiles files;
    private final Upload upload;

    public StatementInputs(ChunkStore store, Execution execution, ResultSink sink) {
        this.sink = sink;
        this.files = new QueriedFiles(store, execution, sink::notice);
        this.upload = new Upload(execution);
    }

    /** The rows of a file, folder or glob. */
    public TableSource file(String path) {
        return files.open(path);
    }

    /** Makes COPY ... FROM STDIN an INSERT of the client's rows, and leaves other statements as they are. */
    public Statement supply(Statement statement) {
        return statement instanceof Statement.CopyIn copy ? upload.insert(copy, sink.copyChannel()) : statement;
    }

    @Override
    public void close() {
        upload.close();
    }
}
