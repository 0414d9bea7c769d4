package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;

import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A place among the rows of one column chunk. A page is verified and decompressed only if some of it is read. */
final class ColumnReader {
    private final ParquetColumn column;
    private final ColumnChunk chunk;
    private final PageReader pages;
    private final PageBuffers buffers;
    private final Dictionary dictionary;
    private boolean hasDictionary;
    private PageHeader header = new PageHeader();
    private @Nullable DataPage page;
    private int leftInPage;
    private long leftInChunk;
    private final long rows;

    /** The row and the place in the file at which the pages being read end. */
    private long runEnd;

    private long runEndOffset;

    ColumnReader(
            ParquetFile file,
            ParquetColumn column,
            ColumnChunk chunk,
            long rows,
            PageBuffers buffers,
            Dictionary dictionary) {
        this.column = column;
        this.chunk = chunk;
        this.pages = new PageReader(file, chunk, buffers);
        this.buffers = buffers;
        this.dictionary = dictionary;
        this.rows = rows;
        this.runEnd = rows;
        this.runEndOffset = chunk.offset() + chunk.length();
        this.leftInChunk = rows;
        if (column.stored() == Type.BOOLEAN) {
            dictionary.useBooleans(chunk.bounds().mayHaveNulls());
        }
    }

    ParquetColumn column() {
        return column;
    }

    Dictionary dictionary() {
        return dictionary;
    }

    /** The rows left in the current page, after moving to the next one if there were none. */
    int available() throws IOException {
        require(hasMore(), "its pages hold fewer rows than its row group");
        return leftInPage;
    }

    /** Moves on to a page that has rows left, if there is one. */
    boolean hasMore() throws IOException {
        while (leftInPage == 0 && pages.hasNext()) {
            header = pages.next();
            page = null;
            if (header.getType() == PageType.DICTIONARY_PAGE) {
                readDictionaryPage();
            } else if (header.getType() != PageType.INDEX_PAGE) {
                startDataPage();
            }
        }
        return leftInPage > 0;
    }

    private void readDictionaryPage() throws IOException {
        ByteCursor plain = pages.decompress(pages.body(header), header.getUncompressed_page_size());
        dictionary.read(column, chunk, plain, header.getDictionary_page_header().getNum_values());
        hasDictionary = true;
    }

    /** Reads the first page, which is a dictionary, and no further ahead than to that place in the file. */
    void readDictionary(long readUpTo) throws IOException {
        pages.jump(chunk.offset(), readUpTo);
        header = pages.next();
        require(header.getType() == PageType.DICTIONARY_PAGE, "its dictionary is missing");
        readDictionaryPage();
    }

    /** For a dictionary that an earlier reader of the same column chunk has filled. */
    void assumeDictionary() {
        hasDictionary = true;
    }

    /** Goes on with the first of these pages, all before which have been left. */
    void jump(PageIndexes.Run run) {
        pages.jump(run.bytes().offset(), run.bytes().end());
        leftInChunk = rows - run.firstRow();
        runEnd = run.endRow();
        runEndOffset = run.bytes().end();
    }

    private void startDataPage() {
        leftInPage = DataPage.rows(header);
        require(leftInPage >= 0 && leftInPage <= leftInChunk, "its pages hold more rows than its row group");
        leftInChunk -= leftInPage;
        require(hasDictionary || !isCoded(), "its dictionary is missing");
        if (!chunk.isForeign()) {
            // No checksum covers a page's header, so it is checked against the footer, which has one.
            require(
                    DataPage.encoding(header) == chunk.encoding()
                            && header.getData_page_header().getDefinition_level_encoding() == Encoding.RLE
                            && rows - leftInChunk <= runEnd
                            && pages.hasNextBefore(runEndOffset) == (rows - leftInChunk < runEnd),
                    "a page's header does not match the footer");
        }
    }

    /** Whether the current page holds dictionary codes. */
    boolean isCoded() {
        return DataPage.usesDictionary(DataPage.encoding(header));
    }

    /** The size of the current page's values a row, rounded up. */
    int bytesPerRow() {
        return header.getUncompressed_page_size() / DataPage.rows(header) + 1;
    }

    void skipPage() {
        leftInPage = 0;
    }

    /** The current page, from which the caller must then read exactly {@code count} of the available rows. */
    DataPage take(int count) throws IOException {
        if (page == null) {
            page = new DataPage(column, header, pages, dictionary, buffers);
        }
        leftInPage -= count;
        return page;
    }
}
