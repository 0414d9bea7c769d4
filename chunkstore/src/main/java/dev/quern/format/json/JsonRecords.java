package dev.quern.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.quern.format.source.Cells;
import dev.quern.format.source.ReadOptions;
import dev.quern.format.source.Rejects;
import dev.quern.format.source.Utf8Input;
import dev.quern.format.text.ExactParser;
import dev.quern.format.text.Lines;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import dev.quern.type.TextBuffer;
import dev.quern.vector.NestedText;
import dev.quern.vector.Utf8Check;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Parses a block of JSON objects into {@link Cells}, one for each path of keys. Reused, by one thread at a time. */
final class JsonRecords {

    /** Python writes NaN and Infinity bare. */
    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(JsonBlock.MAX_RECORD_BYTES)
                    .maxNestingDepth(200)
                    .build())
            .build();

    private static final int DIGITS_THAT_ALWAYS_FIT = 18;
    private static final int PLAIN_RUN = 8;
    private static final Pattern NEXT_OBJECT = Pattern.compile("}\\s*\\{");
    private static final String NOT_UTF8 =
            "the text is not UTF-8; name its encoding with --encoding, such as --encoding windows-1252";

    final JsonBlock block;

    private final MemoryAccount memory;
    private final JsonKeys keys;
    private final PlainObjects plain;
    private final List<Fault> faults = new ArrayList<>();
    private final NestedText nested = new NestedText();
    private final Utf8Check utf8 = new Utf8Check();
    private ReadOptions options = ReadOptions.DEFAULT;
    private String location = "";
    private boolean transcoded;
    private int count;

    /** For each row, where it starts and ends in the block. */
    private int[] starts = {};

    private int[] ends = {};

    /** The last position whose line was asked for, and how many lines end before it. */
    private int counted;

    private int linesCounted;

    /** A record that is no row, which lies between two positions, after so many rows and faults. */
    private record Fault(int start, int end, int records, String reason) {}

    JsonRecords(MemoryAccount memory) {
        this.memory = memory;
        this.block = new JsonBlock(memory);
        this.keys = new JsonKeys(memory);
        this.plain = new PlainObjects(keys);
    }

    /** Parses what the block holds now. Stops early once there are more faults than the options allow. */
    void parse(JsonText text, ReadOptions newOptions) {
        location = text.bytes.location();
        transcoded = text.isTranscoded();
        options = newOptions;
        faults.clear();
        count = 0;
        counted = 0;
        linesCounted = 0;
        JsonKey root = keys.start(location, options);
        boolean mayBePlain = !transcoded && options.nullText() == null;
        try {
            int run = mayBePlain ? 1 : Integer.MAX_VALUE;
            for (int from = 0; from < block.length && faults.size() <= options.maxErrors(); ) {
                if (mayBePlain) {
                    int before = count;
                    from = readPlain(from, root);
                    // A parser is slow to start, so it goes on for longer while plain records are few.
                    run = count - before >= PLAIN_RUN ? 1 : Math.min(2 * run, block.length);
                }
                from = from < block.length ? parseFrom(from, root, run) : from;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads up to the end or the first record that is not plain, and returns where to go on. */
    private int readPlain(int from, JsonKey root) {
        int start = block.skipSpace(from);
        while (start < block.length) {
            int end = plain.read(block, start, root, count);
            if (end == PlainObjects.DOUBT) {
                break;
            }
            addRow(start, end);
            start = block.skipSpace(end);
        }
        return start;
    }

    /** Reads so many records, or up to the end or the next fault, and returns where to go on. */
    private int parseFrom(int from, JsonKey root, int records) throws IOException {
        int before = count;
        int start = block.skipSpace(from);
        try (JsonParser parser = FACTORY.createParser(block.data, from, block.length - from)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token != JsonToken.START_OBJECT) {
                    throw new Refusal(parser, "a row must be an object, such as {\"id\": 1}");
                }
                readObject(parser, root);
                int end = from + (int) parser.currentLocation().getByteOffset();
                if (transcoded && block.text(start, end).contains(Utf8Input.UNDECODED)) {
                    throw new Refusal(
                            parser,
                            "some bytes mean nothing in the file's encoding; name the right one with --encoding");
                } else if (utf8.firstMalformed(block.data, start, end) >= 0) {
                    // The parser takes overlong forms, such as windows-1252's C0 A0, for other characters.
                    throw new Refusal(parser, NOT_UTF8);
                }
                addRow(start, end);
                start = block.skipSpace(end);
                if (count - before == records) {
                    return start;
                }
            }
            return block.length;
        } catch (JsonProcessingException e) {
            keys.drop(count);
            int end = block.recordsBefore < 0 ? block.nextRecord(start) : valueEnd(start);
            faults.add(new Fault(start, end, count + faults.size(), reason(e)));
            return end;
        }
    }

    /** The cutter of an array has checked its syntax, though not inside strings. */
    private int valueEnd(int start) throws IOException {
        try (JsonParser parser = FACTORY.createParser(block.data, start, block.length - start)) {
            parser.nextToken();
            parser.skipChildren().finishToken();
            return start + (int) parser.currentLocation().getByteOffset();
        }
    }

    private void addRow(int start, int end) {
        if (count == starts.length) {
            starts = memory.grow(starts, 2 * count + 64);
            ends = memory.grow(ends, starts.length);
        }
        starts[count] = start;
        ends[count++] = end;
    }

    private void readObject(JsonParser parser, JsonKey parent) throws IOException {
        JsonKey previous = null;
        while (true) {
            JsonKey key = previous == null ? parent.first : previous.next;
            if (key == null ? parser.nextToken() == JsonToken.END_OBJECT : !parser.nextFieldName(key.name)) {
                if (parser.currentToken() == JsonToken.END_OBJECT) {
                    return;
                }
                key = null;
            }
            if (key == null) {
                key = keys.find(parent, previous, parser.currentName());
            }
            if (key.cells.endsWith(count)) {
                throw new Refusal(
                        parser,
                        "the key \"%s\" comes twice in one object, if letter case is ignored"
                                .formatted(parser.currentName()));
            }
            readValue(parser, key);
            previous = key;
        }
    }

    private void readValue(JsonParser parser, JsonKey key) throws IOException {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.VALUE_NUMBER_INT
                && (parser.getTextLength() <= DIGITS_THAT_ALWAYS_FIT
                        || parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER)
                && options.nullText() == null) {
            key.cells.addWhole(count, parser.getLongValue());
        } else if (token == JsonToken.START_OBJECT && !key.keptWhole) {
            key.cells.addEmpty(count, Cells.STRUCT);
            readObject(parser, key);
        } else if (token.isStructStart()) {
            TextBuffer text = copyValue(parser);
            key.cells.add(count, Cells.TEXT, text.bytes(), 0, text.length());
        } else if (token == JsonToken.VALUE_NULL
                || (options.nullText() != null && parser.getText().equals(options.nullText()))) {
            key.cells.addEmpty(count, Cells.NULL);
        } else if (!key.cells.add(
                count,
                token == JsonToken.VALUE_STRING ? Cells.TEXT : Cells.LITERAL,
                parser.getTextCharacters(),
                parser.getTextOffset(),
                parser.getTextLength())) {
            throw new Refusal(
                    parser,
                    "the string of \"%s\" holds half of a surrogate pair, which is no character".formatted(key.name));
        }
    }

    /** Numbers go by their text, which keeps every digit. */
    private TextBuffer copyValue(JsonParser parser) throws IOException {
        JsonGenerator json = nested.start();
        for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
            if (!token.isNumeric()) {
                json.copyCurrentEvent(parser);
            } else if (Character.isDigit(
                    parser.getTextCharacters()[parser.getTextOffset() + parser.getTextLength() - 1])) {
                json.writeNumber(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
            } else {
                json.writeString(parser.getText());
            }
            if (json.getOutputContext().inRoot()) {
                return nested.finish();
            }
        }
    }

    /** The parser's complaint, without its advice to programmers. */
    static String reason(JsonProcessingException failure) {
        String reason = failure.getOriginalMessage();
        if (failure instanceof Refusal) {
            return reason;
        } else if (reason.contains("UTF-8")) {
            return NOT_UTF8;
        }
        return "it is not valid JSON: "
                + reason.replaceAll(
                        "(?s) \\((start marker|for \\w+ starting|not recognized as one since).*|[:,] (enable|from) `.*",
                        "");
    }

    /** Hands the records that are no rows to the rejects, which throw unless they may be left out. */
    void rejectFaults(Rejects rejects) {
        for (Fault fault : faults) {
            String raw = block.text(fault.start, fault.end);
            String excerpt = ExactParser.excerpt(block.data, fault.start, fault.end - fault.start)
                    .strip()
                    .replaceAll("\\s+", " ");
            String place = place(fault.start, fault.records);
            String reason = "%s, in %s".formatted(fault.reason, excerpt);
            if (block.recordsBefore < 0 && NEXT_OBJECT.matcher(raw).find()) {
                // Leaving out the rest of the line would take good rows with it.
                throw new QuernException(ErrorCode.BAD_INPUT_FILE, place + ": " + reason);
            }
            rejects.reject(place, null, null, reason, raw);
        }
    }

    boolean hasFaults() {
        return !faults.isEmpty();
    }

    /** In the order in which they first came. */
    List<JsonKey> keys() {
        return keys.all();
    }

    ReadOptions options() {
        return options;
    }

    int count() {
        return count;
    }

    String raw(int row) {
        return block.text(starts[row], ends[row]);
    }

    String place(int row) {
        long earlierFaults = block.recordsBefore < 0
                ? 0
                : faults.stream().filter(fault -> fault.start < starts[row]).count();
        return place(starts[row], row + (int) earlierFaults);
    }

    /** Differs from that of any other record, on the same line too. */
    private String place(int start, int recordsBefore) {
        linesCounted +=
                start >= counted ? Lines.count(block.data, counted, start) : -Lines.count(block.data, start, counted);
        counted = start;
        String line = location + ", line " + (block.firstLine + linesCounted);
        if (block.recordsBefore >= 0) {
            return line + ", record " + (block.recordsBefore + recordsBefore + 1);
        }
        int lineStart = block.lineStart(start);
        return block.skipSpace(lineStart) == start ? line : line + ", character " + (start - lineStart + 1);
    }

    /** Valid JSON that cannot be a row. */
    private static final class Refusal extends JsonParseException {
        private static final long serialVersionUID = 1L;

        Refusal(JsonParser parser, String reason) {
            super(parser, reason);
        }
    }
}
