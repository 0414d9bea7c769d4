package dev.quern.sql;

import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Reads a string such as <code>'{1,"a b",NULL}'</code> as a list of quoted literals. */
final class ArrayText {
    private static final Pattern ITEM =
            Pattern.compile("\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"\\s*+|([^\"\\\\{},]++))(,|\\z)", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    private ArrayText() {}

    static SqlNodeList items(String written, SqlNode place) {
        String text = written.strip();
        if (!text.startsWith("{") || !text.endsWith("}")) {
            throw malformed(place);
        }
        String inside = text.substring(1, text.length() - 1);
        SqlNodeList items = new SqlNodeList(place.getParserPosition());
        Matcher item = ITEM.matcher(inside);
        boolean more = !inside.isBlank();
        while (more) {
            if (!item.lookingAt()) {
                throw malformed(place);
            }
            boolean quoted = item.group(1) != null;
            String value = quoted
                    ? ESCAPE.matcher(item.group(1)).replaceAll("$1")
                    : item.group(2).strip();
            items.add(
                    !quoted && Names.same(value, "null")
                            ? SqlLiteral.createNull(place.getParserPosition())
                            : Calls.string(value, place.getParserPosition()));
            more = !item.group(3).isEmpty();
            item.region(item.end(), inside.length());
        }
        return items;
    }

    private static QuernException malformed(SqlNode place) {
        return Errors.at(
                place,
                ErrorCode.INVALID_VALUE,
                "this is not a list of one dimension. Write it like '{1,2}', with double quotes around an item that holds punctuation.");
    }
}
