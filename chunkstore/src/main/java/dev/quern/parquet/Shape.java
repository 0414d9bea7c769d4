package dev.quern.parquet;

import java.util.List;

/**
 * A value that becomes JSON text, or a part of one.
 *
 * @param firstLeaf with {@code endLeaf}, the range of the file's stored columns that hold it
 * @param defined the definition level from which it is not NULL; a list or map has entries from the next one on
 * @param repetition of a list or map, the repetition level of each entry but the first
 * @param parts a struct's fields, a list's element, or a map's key and value
 */
record Shape(Kind kind, String name, int firstLeaf, int endLeaf, int defined, int repetition, List<Shape> parts) {
    enum Kind {
        LEAF,
        STRUCT,
        LIST,
        MAP
    }
}
