package dev.quern.format;

import dev.quern.format.text.NumberProfile;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.TextParser;
import dev.quern.type.Value;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads folders named {@code key=value}, as Hive, Spark, Arrow and DuckDB write them, as columns. */
public final class PartitionFolders {
    private static final String NULL_TEXT = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern BARE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");
    private static final Pattern YEAR_FIRST = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T]\\d.*)?");
    private static final Pattern ZONED = Pattern.compile(".{11}[\\d:.]+(Z|[-+][\\d:]+)");
    private static final Pattern PADDED = Pattern.compile("0\\d");

    /** Where {@code 07} is a number that was padded to sort, and not a code whose zero matters. */
    private static final Set<String> CALENDAR_KEYS = Set.of("month", "week", "day", "hour", "minute");

    private PartitionFolders() {}

    /** One folder's column. The text is decoded, and null where the folder stands for NULL. */
    public record Entry(String key, @Nullable String text) {
        boolean isCode() {
            byte[] bytes = String.valueOf(text).getBytes(StandardCharsets.UTF_8);
            return NumberProfile.isCode(bytes, 0, bytes.length) && !CALENDAR_KEYS.contains(Names.fold(key));
        }
    }

    /** The columns that a file takes from the folders below the root that holds it, outermost first. */
    public static List<Entry> of(String root, String file) {
        List<Entry> entries = new ArrayList<>();
        String[] names = file.substring(root.length()).split("/", -1);
        for (int depth = 0; depth < names.length - 1; depth++) {
            int equals = names[depth].indexOf('=');
            if (equals > 0) {
                String key = decode(names[depth].substring(0, equals));
                String text = names[depth].substring(equals + 1);
                if (entries.stream().anyMatch(entry -> Names.same(entry.key, key))) {
                    throw new QuernException(
                            ErrorCode.BAD_INPUT_FILE,
                            "%s lies in two folders that each give \"%s\" a value".formatted(file, key));
                }
                entries.add(new Entry(key, text.equals(NULL_TEXT) ? null : decode(text)));
            }
        }
        return entries;
    }

    private static String decode(String name) {
        if (name.indexOf('%') < 0) {
            return name;
        }
        return URLDecoder.decode(
                BARE_PERCENT.matcher(name).replaceAll("%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** The type that holds all of one key's texts exactly; VARCHAR if there is no other, or all are null. */
    public static DataType typeOf(String key, Collection<? extends @Nullable String> texts) {
        List<String> present = texts.stream()
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .distinct()
                .toList();
        boolean calendar = CALENDAR_KEYS.contains(Names.fold(key));
        List<DataType> candidates = List.of();
        if (present.isEmpty()) {
            return DataType.VARCHAR;
        } else if (present.stream()
                .allMatch(text -> NUMBER.matcher(text).matches()
                        || (calendar && PADDED.matcher(text).matches()))) {
            candidates = numberTypes(present);
        } else if (present.stream().allMatch(YEAR_FIRST.asMatchPredicate())) {
            candidates = present.stream().allMatch(ZONED.asMatchPredicate())
                    ? List.of(DataType.TIMESTAMPTZ)
                    : List.of(DataType.DATE, DataType.TIMESTAMP);
        } else if (present.stream().allMatch(text -> Names.same(text, "true") || Names.same(text, "false"))) {
            return DataType.BOOLEAN;
        }
        return candidates.stream()
                .filter(type -> holdsApart(type, present))
                .findFirst()
                .orElse(DataType.VARCHAR);
    }

    private static List<DataType> numberTypes(List<String> numbers) {
        int scale = numbers.stream()
                .mapToInt(text -> text.contains(".") ? text.length() - text.indexOf('.') - 1 : 0)
                .max()
                .orElse(0);
        if (scale == 0) {
            return List.of(DataType.INTEGER, DataType.BIGINT, DataType.decimal(DataType.MAX_PRECISION, 0));
        }
        return scale > DataType.MAX_SHORT_PRECISION
                ? List.of()
                : List.of(
                        DataType.decimal(DataType.MAX_SHORT_PRECISION, scale),
                        DataType.decimal(DataType.MAX_PRECISION, scale));
    }

    /** As decimals, the versions 1.1 and 1.10 would be one value. */
    private static boolean holdsApart(DataType type, List<String> texts) {
        TextParser parser = new TextParser(type, ZoneOffset.UTC);
        List<Value> values = new ArrayList<>();
        for (String text : texts) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            if (!parser.fits(bytes, 0, bytes.length)) {
                return false;
            }
            values.add(parser.value());
        }
        return type.kind() != DataType.Kind.DECIMAL || Set.copyOf(values).size() == texts.size();
    }

    /** The entry's value in a type, which must hold it exactly. The file is named if it does not. */
    public static Value value(Entry entry, DataType type, ZoneId zone, String file) {
        String text = entry.text;
        if (text == null) {
            return Value.NULL;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        TextParser parser = new TextParser(type, zone);
        if (!parser.fits(bytes, 0, bytes.length)) {
            throw new QuernException(
                    ErrorCode.INVALID_VALUE,
                    "%s: the folder's value \"%s\" does not fit column \"%s\", which is %s"
                            .formatted(file, text, entry.key, type));
        }
        return parser.value();
    }
}
