package dev.quern.parquet;

import static dev.quern.parquet.MalformedParquetException.require;

import dev.quern.type.DataType;
import dev.quern.vector.NestedNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** A file's tree of fields as flat columns: one for each field of a struct, and one of JSON text for a list or map. */
final class FileSchema {
    /** A level then fits a byte. */
    private static final int MAX_DEPTH = 100;

    /** The columns that the file stores. */
    final List<ParquetColumn> leaves = new ArrayList<>();

    /** The columns that it is read as, and what each is made of. */
    final List<ParquetColumn> columns = new ArrayList<>();

    final List<Shape> shapes = new ArrayList<>();

    /** The names of the columns that are fields of structs. */
    final Set<String> nested = new HashSet<>();

    private final Iterator<SchemaElement> elements;
    private final String location;

    /** An element with its children, the levels at which it is present, and the range of its leaves. */
    private record Node(
            SchemaElement element, List<Node> children, int definition, int repetition, int firstLeaf, int endLeaf) {
        boolean isRepeated() {
            return element.getRepetition_type() == FieldRepetitionType.REPEATED;
        }

        boolean isList() {
            return wrapsRepeated()
                    && (element.getConverted_type() == ConvertedType.LIST
                            || (element.isSetLogicalType()
                                    && element.getLogicalType().isSetLIST()));
        }

        boolean isMap() {
            return wrapsRepeated()
                    && (element.getConverted_type() == ConvertedType.MAP
                            || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                            || (element.isSetLogicalType()
                                    && element.getLogicalType().isSetMAP()));
        }

        private boolean wrapsRepeated() {
            return children.size() == 1 && children.get(0).isRepeated();
        }

        Shape as(Shape.Kind kind, int defined, int level, List<Shape> parts) {
            return new Shape(kind, element.getName(), firstLeaf, endLeaf, defined, level, parts);
        }
    }

    FileSchema(List<SchemaElement> schema, String location) {
        this.elements = schema.subList(1, schema.size()).iterator();
        this.location = location;
        List<List<String>> paths = new ArrayList<>();
        List<Node> nodes = new ArrayList<>();
        while (elements.hasNext()) {
            flatten(node(List.of(), 0, 0), List.of(), paths, nodes);
        }
        for (String name : NestedNames.ofAll(paths)) {
            if (paths.get(columns.size()).size() > 1) {
                nested.add(name);
            }
            Node node = nodes.get(columns.size());
            Shape shape = field(node);
            shapes.add(shape);
            columns.add(
                    shape.kind() == Shape.Kind.LEAF ? leaves.get(node.firstLeaf).named(name) : text(name, node));
        }
    }

    private static ParquetColumn text(String name, Node node) {
        return new ParquetColumn(
                name,
                node.element.getField_id(),
                1,
                0,
                Type.BYTE_ARRAY,
                0,
                ParquetColumn.Conversion.NONE,
                DataType.VARCHAR);
    }

    private Node node(List<String> parent, int parentDefinition, int parentRepetition) {
        require(elements.hasNext(), "its schema is cut short");
        SchemaElement element = elements.next();
        List<String> path = NestedNames.child(parent, element.getName());
        if (path.size() > MAX_DEPTH) {
            throw SchemaReader.unsupported(
                    path.get(0), location, "nested over " + MAX_DEPTH + " levels deep", "flatten it");
        } else if (element.isSetLogicalType() && element.getLogicalType().isSetVARIANT()) {
            throw SchemaReader.unsupported(NestedNames.of(path), location, "a VARIANT", "store it as JSON text");
        }
        boolean repeated = element.getRepetition_type() == FieldRepetitionType.REPEATED;
        boolean optional = element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
        int definition = parentDefinition + (repeated || optional ? 1 : 0);
        int repetition = parentRepetition + (repeated ? 1 : 0);
        int firstLeaf = leaves.size();
        List<Node> children = new ArrayList<>();
        while (children.size() < element.getNum_children()) {
            children.add(node(path, definition, repetition));
        }
        if (children.isEmpty()) {
            require(element.isSetType(), "a struct has no fields");
            leaves.add(SchemaReader.read(element, NestedNames.of(path), definition, repetition, location));
        }
        return new Node(element, children, definition, repetition, firstLeaf, leaves.size());
    }

    private static void flatten(Node node, List<String> parent, List<List<String>> paths, List<Node> nodes) {
        List<String> path = NestedNames.child(parent, node.element.getName());
        if (node.children.isEmpty() || node.isRepeated() || node.isList() || node.isMap()) {
            paths.add(path);
            nodes.add(node);
        } else {
            node.children.forEach(child -> flatten(child, path, paths, nodes));
        }
    }

    /** A repeated field outside any list or map is a list that is never NULL. */
    private static Shape field(Node node) {
        return node.isRepeated()
                ? node.as(Shape.Kind.LIST, node.definition - 1, node.repetition, List.of(value(node)))
                : value(node);
    }

    /** One occurrence of a node. */
    private static Shape value(Node node) {
        if (!node.isList() && !node.isMap()) {
            Shape.Kind kind = node.children.isEmpty() ? Shape.Kind.LEAF : Shape.Kind.STRUCT;
            return node.as(kind, node.definition, 0, fields(node));
        }
        Node entry = node.children.get(0);
        List<Shape> parts = fields(entry);
        if (node.isMap() && parts.size() == 2 && parts.get(0).kind() == Shape.Kind.LEAF) {
            return node.as(Shape.Kind.MAP, node.definition, entry.repetition, parts);
        }
        // A map without values is a list of its keys, and one with nested keys is a list of its entries.
        Shape element = isWrapper(entry, node) ? parts.get(0) : value(entry);
        return node.as(Shape.Kind.LIST, node.definition, entry.repetition, List.of(element));
    }

    private static List<Shape> fields(Node node) {
        return node.children.stream().map(FileSchema::field).toList();
    }

    /** In the older forms of a list, which the format's specification enumerates, the repeated field is the element. */
    private static boolean isWrapper(Node entry, Node list) {
        String name = entry.element.getName();
        return entry.children.size() == 1
                && !entry.children.get(0).isRepeated()
                && !name.equals("array")
                && !name.equals(list.element.getName() + "_tuple");
    }
}
