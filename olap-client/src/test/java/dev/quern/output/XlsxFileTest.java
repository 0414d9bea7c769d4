package dev.quern.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.DataType;
import dev.quern.type.PhysicalType;
import dev.quern.type.Value;
import dev.quern.vector.Batch;
import dev.quern.vector.VectorBuilder;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class XlsxFileTest {
    private static final int ROWS = 20_000;

    @Test
    void eachCellKeepsItsOwnFormatAcrossNullsAndFlushes(@TempDir Path folder) throws Exception {
        List<Value> values = IntStream.range(0, ROWS)
                .mapToObj(row -> row % 3 == 0 ? Value.NULL : Value.of(row % 1000 == 1 ? Double.NaN : 0.5))
                .toList();
        List<Value> days = IntStream.range(0, ROWS)
                .mapToObj(row -> row % 3 == 0 ? Value.NULL : Value.of(row % 1000 == 2 ? -50_000 : row))
                .toList();
        Path file = folder.resolve("mixed.xlsx");
        try (OutputStream out = Files.newOutputStream(file)) {
            Cells cells = new Cells(List.of("x", "day"), List.of(DataType.DOUBLE, DataType.DATE), ZoneOffset.UTC);
            XlsxFile sheet = new XlsxFile(cells, out, "Sheet", false, SheetLook.PLAIN, 2, notice -> {});
            sheet.write(Batch.of(
                    ROWS,
                    VectorBuilder.vectorOf(PhysicalType.DOUBLE, values),
                    VectorBuilder.vectorOf(PhysicalType.LONG, days)));
            sheet.finish();
        }

        Document styles = Workbooks.part(file, "xl/styles.xml");
        Map<String, String> codes = elements(styles.getElementsByTagName("numFmt"))
                .collect(Collectors.toMap(
                        format -> format.getAttribute("numFmtId"), format -> format.getAttribute("formatCode")));
        List<String> formats = elements(
                        ((Element) styles.getElementsByTagName("cellXfs").item(0)).getElementsByTagName("xf"))
                .map(style -> codes.getOrDefault(style.getAttribute("numFmtId"), "general"))
                .toList();
        Map<String, Long> counts = elements(
                        Workbooks.part(file, "xl/worksheets/sheet1.xml").getElementsByTagName("c"))
                .filter(Element::hasChildNodes)
                .map(cell -> cell.getAttribute("r").charAt(0) + " " + cell.getAttribute("t") + " "
                        + formats.get(Integer.parseInt("0" + cell.getAttribute("s"))))
                .collect(Collectors.groupingBy(cell -> cell, Collectors.counting()));
        assertThat(counts)
                .isEqualTo(Map.of(
                        "A n general", 13_319L, "A inlineStr @", 14L, "B n yyyy-mm-dd", 13_320L, "B inlineStr @", 13L));
    }

    private static Stream<Element> elements(NodeList nodes) {
        return IntStream.range(0, nodes.getLength()).mapToObj(index -> (Element) nodes.item(index));
    }
}
