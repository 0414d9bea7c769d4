package dev.quern.file;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** A file on the local disk. */
final class LocalFile implements StoredFile {
    /** NIO moves an array through a native buffer of the same size, which each thread then keeps. */
    private static final int MAX_TRANSFER = 1 << 20;

    private final String location;
    private final Path path;

    LocalFile(String location) {
        this.location = location;
        this.path = Locations.localPath(location).toAbsolutePath();
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public boolean exists() {
        return Files.exists(path);
    }

    @Override
    public long getLength() {
        try {
            return Files.size(path);
        } catch (NoSuchFileException e) {
            throw new NotFoundException(e, "%s does not exist", location);
        } catch (IOException e) {
            throw StoredFile.failure("read", location, e);
        }
    }

    @Override
    public SeekableInputStream newStream() {
        return org.apache.iceberg.Files.localInput(path.toFile()).newStream();
    }

    @Override
    public ReadableFile open() throws IOException {
        try {
            return new Reader(FileChannel.open(path));
        } catch (NoSuchFileException e) {
            throw new FileNotFoundException(e.getFile());
        }
    }

    @Override
    public void delete() throws IOException {
        Files.deleteIfExists(path);
    }

    @Override
    public PositionOutputStream create() {
        return create(StandardOpenOption.CREATE_NEW);
    }

    private PositionOutputStream create(StandardOpenOption mode) {
        Path folder = requireNonNull(path.getParent());
        try {
            DurableFileIO.createFolders(folder);
            try {
                return new Writer(
                        FileChannel.open(path, mode, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING));
            } catch (FileAlreadyExistsException e) {
                throw new AlreadyExistsException(e, "%s already exists", location);
            }
        } catch (IOException e) {
            throw StoredFile.failure("create", location, e);
        }
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
        return create(StandardOpenOption.CREATE);
    }

    @Override
    public String toString() {
        return location;
    }

    private record Reader(FileChannel channel) implements ReadableFile {
        @Override
        public long length() throws IOException {
            return channel.size();
        }

        @Override
        public void readFully(long position, byte[] target, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                ByteBuffer part = ByteBuffer.wrap(target, offset + done, Math.min(MAX_TRANSFER, length - done));
                int count = channel.read(part, position + done);
                if (count < 0) {
                    throw new EOFException("the file ends before byte " + (position + length));
                }
                done += count;
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    private static final class Writer extends PositionOutputStream {
        private final FileChannel channel;
        private final OutputStream buffered;
        private long position;
        private boolean closed;

        Writer(FileChannel channel) {
            this.channel = channel;
            this.buffered = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            buffered.write(value);
            position++;
        }

        @Override
        public void write(byte[] source, int offset, int length) throws IOException {
            for (int done = 0; done < length; done += MAX_TRANSFER) {
                buffered.write(source, offset + done, Math.min(MAX_TRANSFER, length - done));
            }
            position += length;
        }

        @Override
        public void flush() throws IOException {
            buffered.flush();
        }

        @Override
        public void close() throws IOException {
            if (!closed) {
                closed = true;
                try (channel) {
                    buffered.flush();
                    channel.force(true);
                }
            }
        }
    }
}
