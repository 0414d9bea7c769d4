package dev.quern.session;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** Parquet files as another program writes them, and that program's answers about them. */
final class ForeignData implements AutoCloseable {
    private final java.sql.Connection duck;

    ForeignData() throws SQLException {
        duck = DriverManager.getConnection("jdbc:duckdb:");
    }

    Path write(Path target, String query, String... options) throws IOException, SQLException {
        Files.createDirectories(requireNonNull(target.getParent()));
        try (Statement statement = duck.createStatement()) {
            statement.execute("COPY (%s) TO '%s' (%s)"
                    .formatted(
                            query,
                            target,
                            Stream.concat(Stream.of("FORMAT parquet"), Stream.of(options))
                                    .collect(Collectors.joining(", "))));
        }
        return target;
    }

    List<List<String>> rows(String query) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    static void editFooter(Path file, Consumer<FileMetaData> edit) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
        int start = bytes.length - 8 - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
        edit.accept(footer);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, start);
        Util.writeFileMetaData(footer, out);
        out.write(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size() - start)
                .array());
        out.write(bytes, bytes.length - 4, 4);
        Files.write(file, out.toByteArray());
    }

    @Override
    public void close() throws SQLException {
        duck.close();
    }
}
