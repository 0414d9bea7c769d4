package dev.quern.account;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;

/** The stored form of records, which other builds read too, so it does not follow their classes as that of plans does. One instance reads, and shares the texts that repeat. */
final class RecordCodec {
    private final Map<String, String> texts = new HashMap<>();

    static void write(QueryRecord query, Encoder out) throws IOException {
        out.writeLong(query.id());
        out.writeString(query.user());
        out.writeString(query.client().host());
        out.writeLong(query.client().pid());
        out.writeString(query.text());
        out.writeLong(query.fingerprint());
        out.writeString(query.state().name());
        out.writeLong(query.startMicros());
        out.writeLong(query.times().elapsedNanos());
        out.writeLong(query.times().planningNanos());
        out.writeLong(query.times().queuedNanos());
        write(query.work(), out);
        out.writeLong(query.rows());
        out.writeString(query.error());
    }

    QueryRecord query(Decoder in) throws IOException {
        return new QueryRecord(
                in.readLong(),
                text(in),
                new Client(text(in), in.readLong()),
                text(in),
                in.readLong(),
                QueryState.valueOf(in.readString()),
                in.readLong(),
                new QueryRecord.Times(in.readLong(), in.readLong(), in.readLong()),
                work(in),
                in.readLong(),
                text(in));
    }

    private static void write(QueryRecord.Work work, Encoder out) throws IOException {
        out.writeInt(work.degree());
        out.writeBoolean(work.onHadoop());
        out.writeLong(work.estimatedNanos());
        writeList(work.jobIds(), out, (id, to) -> to.writeString(id));
        out.writeLong(work.interconnectBytes());
        out.writeLong(work.spilledBytes());
        writeList(work.scans(), out, RecordCodec::write);
    }

    private QueryRecord.Work work(Decoder in) throws IOException {
        return new QueryRecord.Work(
                in.readInt(),
                in.readBoolean(),
                in.readLong(),
                list(in, Decoder::readString),
                in.readLong(),
                in.readLong(),
                list(in, this::scan));
    }

    private static void write(ScanRecord scan, Encoder out) throws IOException {
        out.writeInt(scan.stage());
        out.writeInt(scan.slice());
        out.writeString(scan.host());
        out.writeString(scan.table());
        write(scan.counts(), out);
    }

    private ScanRecord scan(Decoder in) throws IOException {
        return new ScanRecord(in.readInt(), in.readInt(), text(in), text(in), counts(in));
    }

    static void write(StatementTotal total, Encoder out) throws IOException {
        out.writeLong(total.key().hourMicros());
        out.writeLong(total.key().fingerprint());
        out.writeString(total.key().user());
        out.writeString(total.shape());
        out.writeLong(total.executions());
        out.writeLong(total.failures());
        out.writeLong(total.rows());
        out.writeLong(total.elapsedNanos());
        out.writeLong(total.longestNanos());
        out.writeLong(total.queuedNanos());
        out.writeLong(total.interconnectBytes());
        out.writeLong(total.spilledBytes());
        write(total.scanned(), out);
    }

    StatementTotal total(Decoder in) throws IOException {
        return new StatementTotal(
                new StatementTotal.Key(in.readLong(), in.readLong(), text(in)),
                text(in),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                counts(in));
    }

    private static void write(ScanCounts counts, Encoder out) throws IOException {
        out.writeInt(ScanCounts.KEPT.size());
        for (int index = 0; index < ScanCounts.KEPT.size(); index++) {
            out.writeLong(counts.at(index));
        }
    }

    private static ScanCounts counts(Decoder in) throws IOException {
        int stored = in.readInt();
        long[] counts = new long[Math.max(stored, ScanCounts.KEPT.size())];
        for (int index = 0; index < stored; index++) {
            counts[index] = in.readLong();
        }
        return new ScanCounts(counts);
    }

    private static <T> void writeList(List<T> items, Encoder out, Frames.Writer<T> writer) throws IOException {
        out.writeInt(items.size());
        for (T item : items) {
            writer.write(item, out);
        }
    }

    private static <T> List<T> list(Decoder in, Frames.Reader<T> reader) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            items.add(reader.read(in));
        }
        return List.copyOf(items);
    }

    private String text(Decoder in) throws IOException {
        return texts.computeIfAbsent(in.readString(), Function.identity());
    }
}
