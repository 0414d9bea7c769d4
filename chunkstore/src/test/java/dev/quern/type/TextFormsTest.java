package dev.quern.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFormsTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    BOOLEAN     | ' T '                             | true                          | true
                    BOOLEAN     | of                                | false                         | true
                    INTEGER     | +007                              | 7                             | true
                    INTEGER     | -2147483648                       | -2147483648                   | true
                    BIGINT      | -9223372036854775808              | -9223372036854775808          | true
                    BIGINT      | 00000000000000000000001           | 1                             | true
                    5,2         | -.5                               | -0.50                         | true
                    5,2         | 1.2300                            | 1.23                          | true
                    5,2         | -1.005                            | -1.01                         | false
                    5,2         | 12e-1                             | 1.20                          | true
                    5,2         | 1e-999999999999                   | 0.00                          | false
                    5,2         | 0e999999999999                    | 0.00                          | true
                    38,20       | -0.1                              | -0.10000000000000000000       | true
                    DOUBLE      | 100.0                             | 100                           | true
                    DOUBLE      | 2e23                              | 2e+23                         | true
                    DOUBLE      | 123456789012345                   | 123456789012345               | true
                    DOUBLE      | 1e15                              | 1e+15                         | true
                    DOUBLE      | 0.0001                            | 0.0001                        | true
                    DOUBLE      | -0.000012                         | -1.2e-05                      | true
                    DOUBLE      | -0                                | -0                            | true
                    DOUBLE      | -inf                              | -Infinity                     | true
                    DOUBLE      | nan                               | NaN                           | true
                    REAL        | 0.1                               | 0.1                           | true
                    REAL        | 1234567                           | 1.234567e+06                  | true
                    DATE        | 2024-2-29                         | 2024-02-29                    | true
                    DATE        | 00010101                          | 0001-01-01                    | true
                    DATE        | 2024-01-01 10:00                  | 2024-01-01                    | false
                    TIME        | 4:05                              | 04:05:00                      | true
                    TIME        | 04:05:06.1200+02                  | 04:05:06.12                   | false
                    TIMESTAMP   | 1969-12-31T23:59:59.999999        | 1969-12-31 23:59:59.999999    | true
                    TIMESTAMP   | 2024-12-31 23:59:59.9999996       | 2025-01-01 00:00:00           | false
                    TIMESTAMP   | 2024-01-01 10:00:00.123000000     | 2024-01-01 10:00:00.123       | true
                    TIMESTAMP   | 2024-01-01 10:00Z                 | 2024-01-01 10:00:00           | false
                    TIMESTAMPTZ | 2024-07-01 12:00+0530             | 2024-07-01 02:30:00-04        | true
                    TIMESTAMPTZ | 2024-01-01 12:00 Europe/Oslo      | 2024-01-01 06:00:00-05        | true
                    TIMESTAMPTZ | 2018-03-11 02:30                  | 2018-03-11 03:30:00-04        | true
                    TIMESTAMPTZ | 2018-11-04 01:30                  | 2018-11-04 01:30:00-05        | true
                    TIMESTAMPTZ | 1800-01-01 00:00:00-04:56:02      | 1800-01-01 00:00:00-04:56:02  | true
                    BYTEA       | \\x00 FF                          | \\x00ff                       | true
                    BYTEA       | a\\\\\\001                        | \\x615c01                     | true
                    INTERVAL    | 14 months 3 days 4:05:06.5        | 1 year 2 mons 3 days 04:05:06.5 | true
                    INTERVAL    | -1 day 2 hours                    | -1 days +02:00:00             | true
                    INTERVAL    | 1.75 months ago                   | -1 mons -22 days -12:00:00    | true
                    INTERVAL    | P1Y2M3DT100H                      | 1 year 2 mons 3 days 100:00:00 | true
                    INTERVAL    | 1-2 3 4:05                        | 1 year 2 mons 3 days 04:05:00 | true
                    INTERVAL    | 0                                 | 00:00:00                      | true
                    """)
    void textIsReadAndWrittenAsPostgresDoes(String typeName, String text, String written, boolean fits) {
        DataType type = type(typeName);
        Value value = TextParser.parse(text, type, NEW_YORK);

        assertThat(new TextFormatter(type, NEW_YORK).format(value)).isEqualTo(written);
        assertThat(TextParser.parse(written, type, NEW_YORK)).isEqualTo(value);
        assertThat(fits(new TextParser(type, NEW_YORK), text)).isEqualTo(fits);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    BOOLEAN     | o                         | is not a valid BOOLEAN
                    INTEGER     | ''                        | is not a valid INTEGER
                    INTEGER     | -                         | is not a valid INTEGER
                    INTEGER     | 1.0                       | is not a valid INTEGER
                    INTEGER     | 2147483648                | is out of range for INTEGER
                    BIGINT      | 9223372036854775808       | is out of range for BIGINT
                    BIGINT      | 340282366920938463463374607431768211457 | is out of range for BIGINT
                    5,2         | 999.995                   | is out of range for DECIMAL(5,2)
                    5,2         | .                         | is not a valid DECIMAL(5,2)
                    5,2         | 1e+                       | is not a valid DECIMAL(5,2)
                    DOUBLE      | 1f                        | is not a valid DOUBLE
                    DOUBLE      | 0x1p3                     | is not a valid DOUBLE
                    DOUBLE      | 1e-400                    | is out of range for DOUBLE
                    REAL        | 1e39                      | is out of range for REAL
                    DATE        | 2023-02-29                | is out of range for DATE
                    DATE        | 10000-01-01               | is out of range for DATE
                    DATE        | 01/02/2024                | is not a valid DATE; write it like 2024-12-31
                    DATE        | 2024-01-01T               | is not a valid DATE
                    DATE        | 2024-01-01 BC             | is not a valid DATE
                    TIME        | 24:00                     | is out of range for TIME
                    TIME        | 13:00 PM                  | is not a valid TIME
                    TIMESTAMP   | 9999-12-31 24:00          | is out of range for TIMESTAMP
                    TIMESTAMPTZ | 2024-01-01 10:00 UTC+2    | is not a valid TIMESTAMPTZ
                    TIMESTAMPTZ | 2024-01-01 10:00 No/Where | is not a valid TIMESTAMPTZ
                    BYTEA       | \\x0                      | is not a valid BYTEA
                    INTERVAL    | 1 fortnight               | is not a valid INTERVAL
                    INTERVAL    | 1 2                       | is not a valid INTERVAL
                    INTERVAL    | 300000 years              | is out of range for INTERVAL
                    """)
    void badTextIsQuotedInTheError(String typeName, String text, String message) {
        assertThat(fits(new TextParser(type(typeName), NEW_YORK), text)).isFalse();
        assertThatThrownBy(() -> TextParser.parse(text, type(typeName), NEW_YORK))
                .isInstanceOf(QuernException.class)
                .hasMessageStartingWith('"' + text + "\" " + message);
    }

    @Test
    void decimalsRoundAsBigDecimalDoes() {
        long seed = System.nanoTime();
        Random random = new Random(seed);
        for (int i = 0; i < 10_000; i++) {
            int precision = 1 + random.nextInt(38);
            DataType type = DataType.decimal(precision, random.nextInt(precision + 1));
            BigInteger digits = new BigInteger(random.nextInt(140), random);
            BigDecimal number = new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(50) - 5);
            String text = random.nextBoolean() ? number.toString() : number.toPlainString();
            BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
            boolean inRange = rounded.precision() <= precision;

            assertThat(fits(new TextParser(type, ZoneOffset.UTC), text))
                    .as("%s as %s, seed %d", text, type, seed)
                    .isEqualTo(inRange && rounded.compareTo(number) == 0);
            if (inRange) {
                assertThat(new TextFormatter(type, ZoneOffset.UTC).format(TextParser.parse(text, type, ZoneOffset.UTC)))
                        .as("%s as %s, seed %d", text, type, seed)
                        .isEqualTo(rounded.toPlainString());
            }
        }
    }

    @Test
    void doublesAndDatesSurviveBeingWritten() {
        long seed = System.nanoTime();
        Random random = new Random(seed);
        TextFormatter doubles = new TextFormatter(DataType.DOUBLE, ZoneOffset.UTC);
        TextFormatter dates = new TextFormatter(DataType.DATE, ZoneOffset.UTC);
        for (int i = 0; i < 10_000; i++) {
            double value = i % 2 == 0
                    ? Double.longBitsToDouble(random.nextLong())
                    : random.nextGaussian() * Math.pow(10, random.nextInt(-8, 18));
            Value day = Value.of(random.nextLong(Dates.FIRST_DAY, Dates.LAST_DAY + 1));
            String date = LocalDate.ofEpochDay(((Value.OfLong) day).value()).toString();

            assertThat(TextParser.parse(doubles.format(Value.of(value)), DataType.DOUBLE, ZoneOffset.UTC))
                    .as("seed %d", seed)
                    .isEqualTo(Value.of(value));
            assertThat(dates.format(day)).isEqualTo(date);
            assertThat(TextParser.parse(date, DataType.DATE, ZoneOffset.UTC)).isEqualTo(day);
        }
    }

    @Test
    void noTextMakesTheTestOfFitThrow() {
        long seed = System.nanoTime();
        Random random = new Random(seed);
        List<String> parts =
                List.of("2024-01-31", "10:59", ":60", "-", "+", ".", "e", "9", "0", " ", "T", "/", "\\", "day", "é");
        for (DataType.Kind kind : DataType.Kind.values()) {
            DataType type = switch (kind) {
                case DECIMAL -> DataType.decimal(9, 2);
                case ARRAY -> DataType.arrayOf(DataType.VARCHAR);
                default -> new DataType(kind, 0, 0);
            };
            TextParser parser = new TextParser(type, NEW_YORK);
            for (int i = 0; i < 3000; i++) {
                String text = random.ints(random.nextInt(6), 0, parts.size())
                        .mapToObj(parts::get)
                        .collect(Collectors.joining());
                if (fits(parser, text)) {
                    String written = new TextFormatter(type, NEW_YORK).format(parser.value());
                    assertThat(TextParser.parse(written, type, NEW_YORK))
                            .as("%s as %s, seed %d", text, type, seed)
                            .isEqualTo(parser.value());
                }
            }
        }
    }

    /** The text ends its array and has a digit before it, so that reading outside its range shows. */
    private static boolean fits(TextParser parser, String text) {
        byte[] bytes = ("7" + text).getBytes(StandardCharsets.UTF_8);
        return parser.fits(bytes, 1, bytes.length - 1);
    }

    private static DataType type(String name) {
        int comma = name.indexOf(',');
        return comma < 0
                ? new DataType(DataType.Kind.valueOf(name), 0, 0)
                : DataType.decimal(
                        Integer.parseInt(name.substring(0, comma)), Integer.parseInt(name.substring(comma + 1)));
    }
}
