package dev.quern.output;

import java.util.LinkedHashMap;
import java.util.Map;

/** Numbers the styles that the cells of a workbook use. */
final class XlsxStyles {
    /** The spreadsheet's default format. */
    static final String GENERAL = "";

    /** With this format, a cell stays text even after it is edited. */
    static final String TEXT = "@";

    /** Lower numbers belong to the spreadsheet's own formats. */
    private static final int FIRST_FORMAT = 164;

    private final Map<String, Integer> formats = new LinkedHashMap<>();
    private final Map<Style, Integer> styles = new LinkedHashMap<>(Map.of(new Style(0, false), 0));

    private record Style(int format, boolean bold) {}

    int numberOf(String format, boolean bold) {
        int id = format.equals(GENERAL) ? 0 : formats.computeIfAbsent(format, added -> FIRST_FORMAT + formats.size());
        return styles.computeIfAbsent(new Style(id, bold), added -> styles.size());
    }

    String xml() {
        StringBuilder xml = new StringBuilder("<styleSheet xmlns=\"" + XlsxPackage.MAIN + "\">");
        if (!formats.isEmpty()) {
            xml.append("<numFmts count=\"" + formats.size() + "\">");
            formats.forEach((code, id) ->
                    xml.append("<numFmt numFmtId=\"" + id + "\" formatCode=\"" + XlsxPackage.escape(code) + "\"/>"));
            xml.append("</numFmts>");
        }
        xml.append("""
                <fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>\
                <font><b/><sz val="11"/><name val="Calibri"/></font></fonts>\
                <fills count="2"><fill><patternFill patternType="none"/></fill>\
                <fill><patternFill patternType="gray125"/></fill></fills>\
                <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
                <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
                """);
        xml.append("<cellXfs count=\"" + styles.size() + "\">");
        for (Style style : styles.keySet()) {
            xml.append("<xf numFmtId=\"" + style.format + "\" fontId=\"" + (style.bold ? 1 : 0)
                    + "\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\"/>");
        }
        return xml.append("""
                </cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>\
                </styleSheet>""").toString();
    }
}
