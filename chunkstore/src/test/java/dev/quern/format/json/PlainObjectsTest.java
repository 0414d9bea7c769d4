package dev.quern.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.quern.format.source.Cells;
import dev.quern.format.source.ReadOptions;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.Names;
import dev.quern.type.TextBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainObjectsTest {
    private static final byte[] DAMAGE = "\"\\{}[]:,.-+eEu0919 \t\n\0\u001ftnd8é".getBytes(UTF_8);

    private final JsonKeys keys = new JsonKeys(MemoryAccount.UNTRACKED);
    private final PlainObjects plain = new PlainObjects(keys);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":1,\"b\":-0,\"c\":9223372036854775807,\"d\":-9223372036854775808,\"e\":9223372036854775808}",
                "{ \"a\" : -1.50e+10 ,\r\n\t\"b\" : 0.5E3, \"c\": 123456789012345678901234567890 }",
                "{\"a\":true,\"b\":false,\"c\":null,\"d\":{\"e\":{},\"f\":\"\"}}",
                "{\"größe\":\"東京 is a long way from Tromsø 😀\",\"b\":\"#!] ~\u007f\"}",
                "{\"a\":\"\\\"\\\\\\/\\b\\f\\n\\r\\t and \\u00e9\\u0000\\u6771\\ud83d\\uDE00\"}"
            })
    void whateverItAcceptsTheGeneralParserReadsAlike(String record) throws IOException {
        byte[] sound = record.getBytes(UTF_8);
        assertThat(read(sound, sound)).contains(byJackson(sound));

        Random random = new Random(record.hashCode());
        int accepted = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] damaged = Arrays.copyOf(sound, round < sound.length ? round : sound.length);
            for (int i = 0; round >= sound.length && i <= round % 2; i++) {
                damaged[random.nextInt(damaged.length)] = DAMAGE[random.nextInt(DAMAGE.length)];
            }
            Optional<List<String>> found = read(sound, damaged);
            if (found.isPresent()) {
                accepted++;
                assertThat(found.get())
                        .as(new String(damaged, UTF_8))
                        .containsExactlyInAnyOrderElementsOf(byJackson(damaged));
            }
        }
        assertThat(accepted).isBetween(30, 2900);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":1,\"A\":2}",
                "{\"a\":1,\"b\":[2]}",
                "{\"a\":NaN}",
                "{\"a\":\"\\ud83d\"}",
                "{\"\\u0061\":1}"
            })
    void itLeavesTheRestWithNoCellBehind(String record) {
        assertThat(read("{}".getBytes(UTF_8), record.getBytes(UTF_8))).isEmpty();
        assertThat(keys.all()).allMatch(key -> key.cells.count() == 0);
    }

    /** The cells of the second record, which is expected to have the keys of the first, and where it ends. */
    private Optional<List<String>> read(byte[] first, byte[] second) {
        JsonBlock block = new JsonBlock(MemoryAccount.UNTRACKED);
        JsonKey root = keys.start("test", ReadOptions.DEFAULT);
        block.copy(first, 0, first.length);
        plain.read(block, 0, root, 0);
        block.copy(second, 0, second.length);
        int end = plain.read(block, 0, root, 1);
        List<String> found = new ArrayList<>();
        for (JsonKey key : keys.all()) {
            Cells cells = key.cells;
            int last = cells.count() - 1;
            if (cells.endsWith(1)) {
                found.add(Names.fold(key.path.get(key.path.size() - 1)) + " " + cells.kind(last) + " "
                        + (cells.hasValue(last) ? cells.text(last, new TextBuffer()) : ""));
            }
        }
        found.add("ends at " + end);
        return end == PlainObjects.DOUBT ? Optional.empty() : Optional.of(found);
    }

    private static List<String> byJackson(byte[] record) throws IOException {
        List<String> found = new ArrayList<>();
        try (JsonParser parser = JsonRecords.FACTORY.createParser(record)) {
            parser.nextToken();
            while (!parser.getParsingContext().inRoot()) {
                if (parser.nextToken() == JsonToken.FIELD_NAME) {
                    found.add(Names.fold(parser.currentName().strip()) + " " + value(parser));
                }
            }
            found.add("ends at " + parser.currentLocation().getByteOffset());
        }
        return found;
    }

    private static String value(JsonParser parser) throws IOException {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.VALUE_NUMBER_INT && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return Cells.WHOLE + " " + parser.getLongValue();
        }
        return switch (token) {
            case START_OBJECT -> Cells.STRUCT + " ";
            case VALUE_NULL -> Cells.NULL + " ";
            case VALUE_STRING -> Cells.TEXT + " " + parser.getText();
            default -> Cells.LITERAL + " " + parser.getText();
        };
    }
}
