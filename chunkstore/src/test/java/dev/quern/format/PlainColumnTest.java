package dev.quern.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.format.source.Cells;
import dev.quern.format.text.ExactParser;
import dev.quern.format.text.Example;
import dev.quern.format.text.PlainColumn;
import dev.quern.format.text.TextProfile;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import dev.quern.vector.FlatVector;
import dev.quern.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reading a column whole must give the type and the values that reading it value by value gives. */
class PlainColumnTest {
    private static final List<DataType> TYPES = List.of(
            DataType.INTEGER,
            DataType.BIGINT,
            DataType.DOUBLE,
            DataType.REAL,
            DataType.decimal(9, 2),
            DataType.decimal(18, 17),
            DataType.decimal(24, 6),
            DataType.decimal(38, 20),
            DataType.BOOLEAN,
            DataType.DATE,
            DataType.TIMESTAMP,
            DataType.TIMESTAMPTZ);

    private static final List<Function<Random, String>> FORMS = List.of(
            random -> Long.toString(random.nextLong() >> random.nextInt(64)),
            random -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(24))
                    .toPlainString(),
            random -> Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(36) - 29)),
            random -> new BigDecimal(random.nextDouble() * 100)
                    .round(new MathContext(16 + random.nextInt(3)))
                    .toString(),
            random -> pick(random, "true", "false", "TRUE", "False"),
            random -> pick(random, "2024-02-29", "0001-01-01", "9999-12-31")
                    + pick(random, "", " 23:59:59", "T00:00:00", " 12:30:01.5", " 12:30:01.123456"),
            random -> pick(random, "2024-02-29T12:00:00", "0001-01-01 00:00:00.25", "9999-12-31 23:59:59")
                    + pick(random, "Z", "+00", "-08:00", "+0530", "+05:45", "-03", "+18:00"));

    @Test
    void randomColumnsReadAsTheirValuesDo() {
        Random random = new Random(12);
        int[] plain = new int[FORMS.size()];
        for (int round = 0; round < 7000; round++) {
            Function<Random, String> form = FORMS.get(round % FORMS.size());
            List<String> texts = Stream.generate(() -> random.nextInt(8) == 0 ? "" : spoil(form.apply(random), random))
                    .limit(1 + random.nextInt(3))
                    .toList();
            plain[round % FORMS.size()] += agrees(texts) ? 1 : 0;
        }
        assertThat(IntStream.of(plain)).allMatch(count -> count > 300);
    }

    @ParameterizedTest
    @CsvSource({
        "0.30000000000000004, DOUBLE",
        "1.5e-07, DOUBLE",
        "4.85817295894623e-38, DOUBLE",
        "0.12345678901234561, DOUBLE",
        "0.99999999999999999, 'DECIMAL(38,17)'",
        "2024-12-31T23:59:59.5Z, TIMESTAMPTZ",
        "2024-12-31 23:59:59.000001, TIMESTAMP",
        "True, BOOLEAN"
    })
    void whatProgramsWriteIsPlain(String text, String type) {
        PlainColumn column = read(List.of(text, ""));
        assertThat(column.isPlain()).isTrue();
        assertThat(typeOf(column)).hasToString(type);
        agrees(List.of(text, ""));
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String spoil(String text, Random random) {
        int at = random.nextInt(text.length());
        return random.nextInt(6) > 0
                ? text
                : text.substring(0, at) + pick(random, "", "0", "9", ".", "-", "e-", "Z") + text.substring(at + 1);
    }

    /** Returns whether the texts are plain. */
    private static boolean agrees(List<String> texts) {
        if (!read(texts).isPlain()) {
            return false;
        }
        TextProfile each = new TextProfile("c");
        texts.forEach(text -> each.add(bytes(text), 0, text.length(), () -> "here"));
        assertThat(typeOf(read(texts))).as("%s", texts).isEqualTo(each.type(notice -> {}));
        for (DataType type : TYPES) {
            VectorBuilder whole = VectorBuilder.of(type.physical(), MemoryAccount.UNTRACKED);
            if (read(texts).appendTo(whole, type)) {
                assertThat(values(whole)).as("%s as %s", texts, type).isEqualTo(parseEach(texts, type));
            }
        }
        return true;
    }

    private static List<Value> parseEach(List<String> texts, DataType type) {
        VectorBuilder values = VectorBuilder.of(type.physical(), MemoryAccount.UNTRACKED);
        ExactParser parser = new ExactParser(new Field(1, "c", type, true), true, ZoneId.of("Asia/Tokyo"), values);
        for (String text : texts) {
            if (text.isEmpty()) {
                values.appendNull();
            } else {
                assertThat(parser.append(bytes(text), 0, text.length()))
                        .as("%s as %s", text, type)
                        .isTrue();
            }
        }
        return values(values);
    }

    private static PlainColumn read(List<String> texts) {
        Cells cells = new Cells(MemoryAccount.UNTRACKED);
        texts.forEach(text -> cells.add(cells.count(), Cells.TEXT, bytes(text), 0, text.length()));
        return cells.plain();
    }

    private static DataType typeOf(PlainColumn column) {
        TextProfile profile = new TextProfile("c");
        column.showTo(profile, () -> new Example("1", "here", 0));
        return profile.type(notice -> {});
    }

    private static List<Value> values(VectorBuilder built) {
        FlatVector vector = built.build();
        return IntStream.range(0, vector.size()).mapToObj(vector::value).toList();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }
}
