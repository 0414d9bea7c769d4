package dev.quern.parquet;

import dev.quern.type.ColumnBounds;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/** Lays encoded zones out as one file. The caller opens and closes the stream. One thread at a time. */
public final class ParquetWriter {
    private final ChunkSchema schema;
    private final OutputStream stream;
    private final List<RowGroup> groups = new ArrayList<>();
    private final List<ColumnStatistics> statistics = new ArrayList<>();
    private final PageIndexWriter indexes = new PageIndexWriter();
    private long position;
    private long rows;

    public ParquetWriter(ChunkSchema schema, OutputStream stream) {
        this.schema = schema;
        this.stream = stream;
        statistics.addAll(
                Collections.nCopies(schema.columns.size(), new ColumnStatistics(0, 0, 0, ColumnBounds.ALL_NULL)));
    }

    public void append(EncodedZone zone) throws IOException {
        start();
        RowGroup group = ChunkSchema.rowGroup(zone, position);
        groups.add(group);
        indexes.add(zone, group);
        for (int i = 0; i < zone.columns.size(); i++) {
            write(zone.columns.get(i).pages());
            statistics.set(i, statistics.get(i).plus(zone.columns.get(i).statistics()));
        }
        for (EncodedColumn column : zone.columns) {
            write(column.bloomFilter());
        }
        rows += zone.rows;
    }

    /** Writes the indexes and the footer, and returns the size of the file. */
    public long finish() throws IOException {
        start();
        write(indexes.finish(position));
        write(schema.footer(groups));
        return position;
    }

    private void start() throws IOException {
        if (position == 0) {
            write(FooterCodec.MAGIC_TEXT.getBytes(StandardCharsets.US_ASCII));
        }
    }

    private void write(byte[] bytes) throws IOException {
        stream.write(bytes);
        position += bytes.length;
    }

    public long rowCount() {
        return rows;
    }

    public int zoneCount() {
        return groups.size();
    }

    public List<Long> zoneOffsets() {
        return groups.stream().map(RowGroup::getFile_offset).toList();
    }

    /** By column, over the whole file. */
    public List<ColumnStatistics> statistics() {
        return statistics;
    }
}
