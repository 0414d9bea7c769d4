package dev.quern.function;

import static dev.quern.function.Definition.define;

import dev.quern.plan.Expr;
import dev.quern.table.TableName;
import dev.quern.type.ArrayReader;
import dev.quern.type.ArrayWriter;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What the functions of PostgreSQL's catalogs are made of. A plan is plain data, so what a function must know of the
 * catalog travels in it as a directory: a literal of keys and values in turn.
 */
public final class CatalogKernels {
    private static final Pattern DIGITS = Pattern.compile("\\d{1,10}");
    private static final Pattern SIZE = Pattern.compile("\\s*\\(\\s*\\d+\\s*(,\\s*\\d+\\s*)?\\)");
    private static final Pattern BARE_CHAR = Pattern.compile("(?i)^char\\b");
    private static final String GRANT_OPTION = " with grant option";

    /** What PostgreSQL adds to the modifiers of numeric and character types. */
    public static final int MODIFIER_OFFSET = 4;

    static final List<ScalarFunction> FUNCTIONS = List.of(
            define("catalog_value(VARCHAR, BYTEA): VARCHAR", "The key's value in the directory, or NULL.")
                    .neverFails()
                    .prepared(CatalogKernels::value),
            define("catalog_names(ARRAY, BYTEA): ARRAY", "Each element's value in the directory, or else itself.")
                    .neverFails()
                    .prepared(CatalogKernels::names),
            define(
                            "catalog_oid(VARCHAR, BYTEA, VARCHAR, BOOLEAN): BIGINT",
                            "The oid of the named object of a kind. If there is none, an error if it is required, or else NULL.")
                    .prepared(CatalogKernels::oid),
            define("modified_type(VARCHAR, BIGINT): VARCHAR", "A type's name with its typmod spelled out.")
                    .neverFails()
                    .bytes((in, row, out) -> out.append(modified(in.textAt(0, row), in.longAt(1, row)))),
            define(
                            "holds_privilege(VARCHAR, VARCHAR, VARCHAR): BOOLEAN",
                            "Whether any privilege that is asked for is held. The lists are: held, asked for, and all.")
                    .longs((in, row) -> holds(in.textAt(0, row), in.textAt(1, row), in.textAt(2, row)) ? 1 : 0));

    private CatalogKernels() {}

    public static Expr.Literal directory(Map<String, String> entries) {
        List<Value> texts = new ArrayList<>();
        entries.forEach((key, value) -> {
            texts.add(Value.of(key));
            texts.add(Value.of(value));
        });
        return new Expr.Literal(ArrayWriter.of(texts), DataType.BYTEA);
    }

    /** Whether the call's second argument is a directory, which is no use to a reader of plans. */
    public static boolean readsDirectory(Expr.Call call) {
        return Set.of("catalog_value", "catalog_names", "catalog_oid").contains(call.function());
    }

    /** The key under which {@code catalog_oid} looks for a name of these parts. */
    public static String nameKey(List<String> parts) {
        return Names.fold(String.join("\0", parts));
    }

    private static Map<String, String> entries(Invocation call) {
        List<Value> texts =
                ArrayReader.elements(((Expr.Literal) call.expr().children().get(1)).value());
        Map<String, String> entries = new HashMap<>();
        for (int i = 0; i < texts.size(); i += 2) {
            entries.put(((Value.OfBytes) texts.get(i)).text(), ((Value.OfBytes) texts.get(i + 1)).text());
        }
        return entries;
    }

    private static Kernel value(Invocation call) {
        Map<String, String> entries = entries(call);
        return batch -> batch.eachRow().bytes((in, row, out) -> {
            String value = entries.get(in.textAt(0, row));
            if (value == null) {
                in.setNull(row);
            } else {
                out.append(value);
            }
        });
    }

    private static Kernel names(Invocation call) {
        Map<String, String> entries = entries(call);
        return batch -> batch.eachRow().bytes((in, row, out) -> {
            int start = out.length();
            ArrayReader keys = in.arrayAt(0, row);
            while (keys.next()) {
                ArrayWriter.append(
                        keys.value() instanceof Value.OfBytes key
                                ? Value.of(entries.getOrDefault(key.text(), key.text()))
                                : Value.NULL,
                        out);
            }
            ArrayWriter.finish(start, keys.lowerBound(), out);
        });
    }

    private static Kernel oid(Invocation call) {
        Map<String, String> entries = entries(call);
        return batch -> batch.eachRow().longs((in, row) -> {
            String name = in.textAt(0, row).strip();
            String kind = in.textAt(2, row);
            boolean required = in.longAt(3, row) != 0;
            String oid = entries.get(nameKey(TableName.parts(kind.equals("type") ? plainType(name) : name)));
            if (oid != null) {
                return Long.parseLong(oid);
            } else if (!required) {
                in.setNull(row);
                return 0;
            } else if (DIGITS.matcher(name).matches()) {
                return Long.parseLong(name);
            } else if (name.equals("-")) {
                return 0;
            }
            throw new QuernException(missing(kind), "there is no %s \"%s\".".formatted(kind, name));
        });
    }

    private static String plainType(String name) {
        String unsized = SIZE.matcher(name).replaceAll("").replaceAll("\\s+", " ");
        // Only in quotes does "char" mean the type of that name.
        return BARE_CHAR.matcher(unsized).replaceFirst("character");
    }

    private static ErrorCode missing(String kind) {
        return switch (kind) {
            case "table" -> ErrorCode.UNKNOWN_TABLE;
            case "schema" -> ErrorCode.UNKNOWN_SCHEMA;
            case "function" -> ErrorCode.UNKNOWN_FUNCTION;
            case "type" -> ErrorCode.UNKNOWN_TYPE;
            default -> ErrorCode.UNKNOWN_USER;
        };
    }

    private static String modified(String name, long modifier) {
        if (name.endsWith("[]")) {
            return modified(name.substring(0, name.length() - 2), modifier) + "[]";
        } else if (modifier < 0) {
            // Without a size, "character" would mean one character.
            return name.equals("character") ? "bpchar" : name;
        }
        long size = modifier - MODIFIER_OFFSET;
        if (name.equals("numeric") && size >= 0) {
            return "numeric(" + (size >> 16) + "," + (size & 0xFFFF) + ")";
        } else if (name.startsWith("character") && size > 0) {
            return name + "(" + size + ")";
        }
        return name.startsWith("time") ? name.replaceFirst(" ", "(" + modifier + ") ") : name;
    }

    private static boolean holds(String held, String asked, String all) {
        List<String> known = List.of(all.split(",", -1));
        List<String> owned = List.of(held.split(",", -1));
        boolean any = false;
        for (String written : asked.split(",", -1)) {
            String privilege = Names.fold(written.strip());
            boolean toGrant = privilege.endsWith(GRANT_OPTION);
            privilege = privilege.substring(0, privilege.length() - (toGrant ? GRANT_OPTION.length() : 0));
            if (!known.contains(privilege)) {
                throw new QuernException(
                        ErrorCode.INVALID_PARAMETER,
                        "'%s' is not one of the privileges %s".formatted(written.strip(), String.join(", ", known)));
            }
            any |= owned.contains(privilege) && (!toGrant || owned.contains("grant"));
        }
        return any;
    }
}
