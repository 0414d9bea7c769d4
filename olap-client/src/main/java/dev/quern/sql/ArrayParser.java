package dev.quern.sql;

import dev.quern.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses the making of an array, its subscripts, and the choice of a field. */
final class ArrayParser {
    private final QueryParser parser;
    private final Cursor cursor;

    ArrayParser(QueryParser parser) {
        this.parser = parser;
        cursor = parser.cursor;
    }

    /** What follows the word ARRAY. */
    SqlNode constructor() throws ParseException {
        SqlParserPos place = cursor.peek(0).place();
        if (!cursor.accept("[")) {
            return Calls.of(SqlKind.ARRAY_QUERY_CONSTRUCTOR, place, parser.Parenthesized());
        } else if (cursor.sees("[")) {
            throw DataType.tooManyDimensions().at(cursor.peek(1).position());
        }
        List<SqlNode> elements = new ArrayList<>();
        if (!cursor.sees("]")) {
            do {
                elements.add(parser.Scalar());
            } while (cursor.accept(","));
        }
        cursor.expect("]");
        return Calls.named(SqlKind.ARRAY_VALUE_CONSTRUCTOR, "array", place, elements);
    }

    /** What follows an opening bracket: one subscript, or the two of a slice. */
    SqlNode subscript(SqlNode array) throws ParseException {
        SqlParserPos place = cursor.peek(0).place();
        cursor.descend();
        List<SqlNode> operands = new ArrayList<>(List.of(array));
        operands.add(cursor.sees(":") ? Calls.number(Long.toString(Long.MIN_VALUE), place) : parser.Scalar());
        if (cursor.accept(":")) {
            operands.add(cursor.sees("]") ? Calls.number(Long.toString(Long.MAX_VALUE), place) : parser.Scalar());
        }
        cursor.expect("]");
        cursor.ascend();
        if (cursor.sees("[")) {
            throw DataType.tooManyDimensions().at(cursor.peek(1).position());
        }
        return Calls.named(SqlKind.ITEM, "item", place, operands);
    }

    /** What follows the dot of {@code (row).field}. */
    SqlNode field(SqlNode row) throws ParseException {
        SqlParserPos place = cursor.peek(0).place();
        cursor.refuse("*", "(...).*");
        return Calls.named(SqlKind.FIELD_ACCESS, cursor.label().getSimple(), place, List.of(row));
    }
}
