package dev.quern.session;

import dev.quern.statement.CopyChannel;
import dev.quern.statement.ResultSink;
import dev.quern.type.DataType;
import dev.quern.vector.Batch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Passes on what the runs of one statement produce, so that a later run repeats no notice of an earlier one. */
final class RepeatableResults implements ResultSink {
    private final ResultSink sink;
    private final BooleanSupplier wantsNotices;
    private final Set<String> sent = new HashSet<>();
    private Set<String> ofEarlierRuns = Set.of();
    private boolean hasResult;

    RepeatableResults(ResultSink sink, BooleanSupplier wantsNotices) {
        this.wantsNotices = wantsNotices;
        this.sink = sink;
    }

    /** Once a result has begun, it cannot be taken back. */
    boolean hasResult() {
        return hasResult;
    }

    void startAgain() {
        ofEarlierRuns = Set.copyOf(sent);
    }

    @Override
    public void columns(List<String> names, List<DataType> types) {
        hasResult = true;
        sink.columns(names, types);
    }

    @Override
    public void batch(Batch batch) {
        sink.batch(batch);
    }

    @Override
    public boolean wantsMore() {
        return sink.wantsMore();
    }

    @Override
    public CopyChannel copyChannel() {
        return sink.copyChannel();
    }

    @Override
    public void notice(String message) {
        if (wantsNotices.getAsBoolean() && !ofEarlierRuns.contains(message)) {
            sent.add(message);
            sink.notice(message);
        }
    }
}
