package dev.quern.plan;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/**
 * Carries any plain data (records, sealed interfaces, enums, lists, maps, strings and primitives) in Avro's binary
 * encoding. A component of a record may be null. The declared types are the schema, so both ends must run the same build.
 */
public final class PlanCodec {
    private PlanCodec() {}

    public static byte[] encode(Record value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
        try {
            write(value.getClass(), value, out);
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot encode a " + value.getClass(), e);
        }
        return bytes.toByteArray();
    }

    public static <T extends Record> T decode(byte[] bytes, Class<T> type) {
        try {
            return type.cast(read(type, DecoderFactory.get().binaryDecoder(bytes, null)));
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot decode a " + type, e);
        }
    }

    private static void write(Type declared, Object value, Encoder out)
            throws IOException, ReflectiveOperationException {
        if (declared instanceof ParameterizedType map && map.getRawType() == Map.class) {
            out.writeInt(((Map<?, ?>) value).size());
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                write(map.getActualTypeArguments()[0], entry.getKey(), out);
                write(map.getActualTypeArguments()[1], entry.getValue(), out);
            }
        } else if (declared instanceof ParameterizedType list) {
            List<?> items = (List<?>) value;
            out.writeInt(items.size());
            for (Object item : items) {
                write(list.getActualTypeArguments()[0], item, out);
            }
        } else if (value instanceof Enum<?> constant) {
            out.writeString(constant.name());
        } else if (declared instanceof Class<?> type && type.isSealed()) {
            Class<?>[] branches = type.getPermittedSubclasses();
            int branch = 0;
            while (!branches[branch].isInstance(value)) {
                branch++;
            }
            out.writeIndex(branch);
            write(branches[branch], value, out);
        } else if (value instanceof Record) {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                Object held = accessor.invoke(value);
                out.writeBoolean(held != null);
                if (held != null) {
                    write(component.getGenericType(), held, out);
                }
            }
        } else {
            writeScalar(value, out);
        }
    }

    private static void writeScalar(Object value, Encoder out) throws IOException {
        if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Integer number) {
            out.writeInt(number);
        } else if (value instanceof Long number) {
            out.writeLong(number);
        } else if (value instanceof Double number) {
            out.writeDouble(number);
        } else if (value instanceof String text) {
            out.writeString(text);
        } else if (value instanceof byte[] bytes) {
            out.writeBytes(bytes);
        } else {
            throw new IllegalArgumentException("not plain data: " + value);
        }
    }

    private static Object read(Type declared, Decoder in) throws IOException, ReflectiveOperationException {
        if (declared instanceof ParameterizedType map && map.getRawType() == Map.class) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                entries.put(read(map.getActualTypeArguments()[0], in), read(map.getActualTypeArguments()[1], in));
            }
            return entries;
        } else if (declared instanceof ParameterizedType list) {
            Object[] items = new Object[in.readInt()];
            for (int i = 0; i < items.length; i++) {
                items[i] = read(list.getActualTypeArguments()[0], in);
            }
            return List.of(items);
        }
        Class<?> type = (Class<?>) declared;
        if (type.isEnum()) {
            return type.getField(in.readString()).get(null);
        } else if (type.isSealed()) {
            return read(type.getPermittedSubclasses()[in.readIndex()], in);
        } else if (!type.isRecord()) {
            return readScalar(type, in);
        }
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        Object[] values = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            if (in.readBoolean()) {
                values[i] = read(components[i].getGenericType(), in);
            }
        }
        Constructor<?> constructor = type.getDeclaredConstructor(types);
        constructor.setAccessible(true);
        return constructor.newInstance(values);
    }

    private static Object readScalar(Class<?> type, Decoder in) throws IOException {
        if (type == boolean.class || type == Boolean.class) {
            return in.readBoolean();
        } else if (type == int.class || type == Integer.class) {
            return in.readInt();
        } else if (type == long.class || type == Long.class) {
            return in.readLong();
        } else if (type == double.class || type == Double.class) {
            return in.readDouble();
        } else if (type == String.class) {
            return in.readString();
        }
        ByteBuffer buffer = in.readBytes(null);
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }
}
