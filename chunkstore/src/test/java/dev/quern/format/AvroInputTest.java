package dev.quern.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvroInputTest {
    @TempDir
    Path folder;

    /** The schema and the records are in Avro's JSON form, with single quotes for double ones. */
    private Path write(String schemaText, String codec, List<String> records) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaText.replace('\'', '"'));
        Path file = folder.resolve("in.avro");
        GenericDatumReader<Object> reader = new GenericDatumReader<>(schema);
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec))
                    .setSyncInterval(20_000)
                    .create(schema, file.toFile());
            for (String record : records) {
                writer.append(reader.read(null, DecoderFactory.get().jsonDecoder(schema, record.replace('\'', '"'))));
            }
        }
        return file;
    }

    private static String record(String... fields) {
        return Arrays.stream(fields)
                .map(field -> field.split(" ", 2))
                .map(parts -> "{'name':'%s','type':%s}".formatted(parts[0], parts[1]))
                .collect(Collectors.joining(",", "{'type':'record','name':'row','fields':[", "]}"));
    }

    private List<String> table(String schema, String... records) throws IOException {
        return new FormatLoads(folder).table(write(schema, "null", List.of(records)));
    }

    @Test
    void everyStandardCodecGivesAllRowsInOrder() throws IOException {
        List<String> numbers =
                IntStream.range(0, 20_000).mapToObj(String::valueOf).toList();
        for (String codec : List.of("null", "deflate", "snappy", "zstandard", "bzip2", "xz")) {
            List<String> table = new FormatLoads(folder).table(write("'long'", codec, numbers));
            assertThat(table.get(0)).isEqualTo("value BIGINT");
            assertThat(table.subList(1, table.size())).as(codec).isEqualTo(numbers);
        }
    }

    private void assertLogical(String schema, String value, String type, String text) throws IOException {
        assertThat(table(schema, value)).containsExactly("value " + type, text);
    }

    @Test
    void logicalTypesKeepTheirMeaning() throws IOException {
        String ofLong = "{'type':'long','logicalType':'%s'}";
        String decimal = "{'type':'bytes','logicalType':'decimal','precision':%d,'scale':2}";
        String fixed = "{'type':'fixed','name':'f','size':%d,'logicalType':'%s'}";
        assertLogical("{'type':'int','logicalType':'date'}", "-1", "DATE", "1969-12-31");
        assertLogical("{'type':'int','logicalType':'time-millis'}", "61001", "TIME", "00:01:01.001");
        assertLogical(ofLong.formatted("time-micros"), "1", "TIME", "00:00:00.000001");
        assertLogical(ofLong.formatted("timestamp-millis"), "-1", "TIMESTAMPTZ", "1969-12-31 23:59:59.999+00");
        assertLogical(ofLong.formatted("timestamp-micros"), "1", "TIMESTAMPTZ", "1970-01-01 00:00:00.000001+00");
        assertLogical(ofLong.formatted("timestamp-nanos"), "1500", "TIMESTAMPTZ", "1970-01-01 00:00:00.000002+00");
        assertLogical(ofLong.formatted("local-timestamp-millis"), "1000", "TIMESTAMP", "1970-01-01 00:00:01");
        assertLogical(ofLong.formatted("local-timestamp-micros"), "1000", "TIMESTAMP", "1970-01-01 00:00:00.001");
        assertLogical(ofLong.formatted("local-timestamp-nanos"), "1000", "TIMESTAMP", "1970-01-01 00:00:00.000001");
        assertLogical(ofLong.formatted("furlongs"), "3", "BIGINT", "3");
        assertLogical(decimal.formatted(5), "'\\u00ff\\u0000'", "DECIMAL(5,2)", "-2.56");
        assertLogical(
                decimal.formatted(38),
                "'\\u0001" + "\\u0000".repeat(8) + "'",
                "DECIMAL(38,2)",
                "184467440737095516.16");
        assertLogical(decimal.formatted(76), "'\\u0001\\u0000'", "VARCHAR", "2.56");
        assertLogical("{'type':'bytes','logicalType':'big-decimal'}", "'\\u0002\\u0019\\u0002'", "VARCHAR", "2.5");
        assertLogical(
                fixed.formatted(16, "uuid"),
                "'" + "\\u0011".repeat(16) + "'",
                "VARCHAR",
                "11111111-1111-1111-1111-111111111111");
        assertLogical(
                fixed.formatted(12, "duration"),
                "'" + "\\u0001\\u0000\\u0000\\u0000".repeat(3) + "'",
                "VARCHAR",
                "P1M1DT0.001S");
    }

    @Test
    void recordsBecomeColumnsAndTheRestText() throws IOException {
        String schema = record(
                "to ['null',{'type':'record','name':'place','fields':[{'name':'city','type':'string'},{'name':'open','type':'boolean'}]}]",
                "days {'type':'array','items':['null',{'type':'int','logicalType':'date'}]}",
                "rates {'type':'map','values':'double'}",
                "either ['string','int','null']",
                "size ['int','long']",
                "kind {'type':'enum','name':'k','symbols':['A','B']}",
                "next ['null','row']");
        String inner = "{'to':null,'days':[],'rates':{},'either':null,'size':{'int':1},'kind':'A','next':null}";
        assertThat(table(
                        schema,
                        inner,
                        "{'to':{'place':{'city':'Oslo','open':true}},'days':[{'int':1},null],'rates':{'é':0.5},'either':{'int':7},'size':{'long':5000000000},'kind':'B','next':{'row':"
                                + inner + "}}"))
                .containsExactly(
                        "to_city VARCHAR|to_open BOOLEAN|days VARCHAR|rates VARCHAR|either VARCHAR|size BIGINT|kind VARCHAR|next VARCHAR",
                        "NULL|NULL|[]|{}|NULL|1|A|NULL",
                        "Oslo|true|['1970-01-02',null]|{'é':0.5}|7|5000000000|B|{'to':null,'days':[],'rates':{},'either':null,'size':1,'kind':'A','next':null}"
                                .replace('\'', '"'));
    }

    @Test
    void aFileThatIsCutShortIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(write("'string'", "deflate", List.of("'one'", "'two'")));
        for (int missing : List.of(1, 16, 20, whole.length - 10)) {
            Path file = Files.write(folder.resolve("cut.avro"), Arrays.copyOf(whole, whole.length - missing));
            assertThatThrownBy(() -> new FormatLoads(folder).table(file))
                    .hasMessageContainingAll("cut.avro", "cut short");
        }
    }

    @Test
    void aValueOutsideItsTypeIsRefused() {
        assertThatThrownBy(() -> table("{'type':'bytes','logicalType':'decimal','precision':2}", "'\\u007f'"))
                .hasMessageContainingAll("in.avro", "\"value\"", "more digits");
    }
}
