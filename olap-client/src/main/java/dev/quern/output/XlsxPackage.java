package dev.quern.output;

import com.github.rzymek.opczip.OpcOutputStream;
import com.google.common.xml.XmlEscapers;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;

/**
 * The zip file of a workbook, and the small parts that name its sheets. Excel refuses the JDK's form of a zip entry of
 * over 4 GB, and accepts this library's.
 */
final class XlsxPackage extends OpcOutputStream {
    static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006";
    private static final String RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
    private static final int BUFFER_BYTES = 1 << 16;

    XlsxPackage(OutputStream out) {
        super(new BufferedOutputStream(out, BUFFER_BYTES));
        buf = new byte[BUFFER_BYTES];
        setLevel(Deflater.BEST_SPEED);
    }

    /** For an attribute or an element. */
    static String escape(String text) {
        return XmlEscapers.xmlAttributeEscaper().escape(text);
    }

    /** Comes first. */
    void listSheets(List<String> names) throws IOException {
        part(
                "[Content_Types].xml",
                "<Types xmlns=\"" + PACKAGE + "/content-types\">"
                        + "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                        + "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
                        + contentType("workbook.xml", "sheet.main")
                        + contentType("styles.xml", "styles")
                        + each(names, sheet -> contentType(sheetPart(sheet), "worksheet"))
                        + "</Types>");
        part("_rels/.rels", relationships(relationship(1, "officeDocument", "xl/workbook.xml")));
        part(
                "xl/_rels/workbook.xml.rels",
                relationships(each(names, sheet -> relationship(sheet, "worksheet", sheetPart(sheet)))
                        + relationship(names.size() + 1, "styles", "styles.xml")));
        String sheets = each(
                names,
                sheet -> "<sheet name=\"" + escape(names.get(sheet - 1)) + "\" sheetId=\"" + sheet + "\" r:id=\"rId"
                        + sheet + "\"/>");
        part(
                "xl/workbook.xml",
                "<workbook xmlns=\"%s\" xmlns:r=\"%s\"><bookViews><workbookView/></bookViews><sheets>%s</sheets></workbook>"
                        .formatted(MAIN, RELATIONSHIPS, sheets));
    }

    private static String each(List<String> sheets, IntFunction<String> xml) {
        return IntStream.rangeClosed(1, sheets.size()).mapToObj(xml).collect(Collectors.joining());
    }

    private static String sheetPart(int number) {
        return "worksheets/sheet" + number + ".xml";
    }

    private static String contentType(String part, String kind) {
        return "<Override PartName=\"/xl/%s\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml\"/>"
                .formatted(part, kind);
    }

    private static String relationships(String all) {
        return "<Relationships xmlns=\"%s/relationships\">%s</Relationships>".formatted(PACKAGE, all);
    }

    private static String relationship(int id, String kind, String target) {
        return "<Relationship Id=\"rId%s\" Type=\"%s/%s\" Target=\"%s\"/>".formatted(id, RELATIONSHIPS, kind, target);
    }

    /** The XML of its rows is written next. Sheets count from 1, and the settings are the elements before the rows. */
    void startSheet(int number, String settings) throws IOException {
        part("xl/" + sheetPart(number), "<worksheet xmlns=\"%s\">%s<sheetData>".formatted(MAIN, settings));
    }

    void endSheet() throws IOException {
        write("</sheetData></worksheet>".getBytes(StandardCharsets.UTF_8));
    }

    /** Comes last, and flushes the stream. */
    void endWith(XlsxStyles styles) throws IOException {
        part("xl/styles.xml", styles.xml());
        finish();
        flush();
    }

    private void part(String name, String xml) throws IOException {
        putNextEntry(new ZipEntry(name));
        write((DECLARATION + xml).getBytes(StandardCharsets.UTF_8));
    }

    /** Frees the compressor. It writes nothing, so that an abandoned workbook never looks whole. */
    @Override
    public void close() {
        def.end();
    }
}
