package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;

import dev.quern.memory.MemoryAccount;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.parquet.format.PageHeader;

/** Verifies every page and index of a chunk without decoding it, so also those of dropped columns, which no query reads. */
public final class PageCheck {
    private static final int READ_AHEAD = 1 << 20;

    private PageCheck() {}

    /** Fails with DAMAGED_DATA at the first fault. */
    public static void verify(ParquetFile file, long expectedBytes, MemoryAccount memory) {
        try {
            require(file.length() == expectedBytes, "it has " + file.length() + " bytes, not " + expectedBytes);
            byte[] start = new byte[FooterCodec.MAGIC_TEXT.length()];
            file.read(0, start, 0, start.length);
            require(
                    FooterCodec.MAGIC_TEXT.equals(new String(start, StandardCharsets.US_ASCII)),
                    "it does not start with PAR1");
        } catch (MalformedParquetException e) {
            throw file.failure("its ends", e);
        }
        Footer footer = Footer.read(file);
        PageBuffers buffers = new PageBuffers(memory, READ_AHEAD, Long.MAX_VALUE);
        for (int column = 0; column < footer.fields().size(); column++) {
            PageIndexes indexes =
                    new PageIndexes(footer, column, footer.column(column).type());
            for (int group = 0; group < footer.rowGroups(); group++) {
                indexes.verify(file, group);
                try {
                    verify(file, footer.chunk(group, column), buffers);
                } catch (IOException | RuntimeException e) {
                    throw file.failure(footer.column(column), e);
                }
            }
        }
    }

    private static void verify(ParquetFile file, ColumnChunk chunk, PageBuffers buffers) throws IOException {
        PageReader pages = new PageReader(file, chunk, buffers);
        long rawBytes = chunk.length();
        while (pages.hasNext()) {
            PageHeader header = pages.next();
            pages.body(header);
            rawBytes += header.getUncompressed_page_size() - header.getCompressed_page_size();
        }
        require(rawBytes == chunk.rawBytes(), "a page's header does not match the footer");
    }
}
