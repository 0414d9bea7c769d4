package dev.quern.hadoop;

import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;

/** The temporary files of jobs: sequence files of numbers and bytes, as Hadoop's output format writes them. */
final class RecordFiles {
    private RecordFiles() {}

    interface Receiver {
        /** The bytes are borrowed. Returns false to stop. */
        boolean accept(int key, byte[] bytes);
    }

    /** Gives the source a receiver that appends to a new file. */
    static void write(Configuration configuration, Path file, Consumer<Receiver> source) throws IOException {
        try (SequenceFile.Writer out = SequenceFile.createWriter(
                configuration,
                SequenceFile.Writer.file(file),
                SequenceFile.Writer.keyClass(IntWritable.class),
                SequenceFile.Writer.valueClass(BytesWritable.class),
                SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
            source.accept((key, bytes) -> HadoopCall.run(() -> {
                out.append(new IntWritable(key), new BytesWritable(bytes));
                return true;
            }));
        }
    }

    /** Returns false if the receiver stopped. */
    static boolean read(Configuration configuration, Path file, Receiver receiver) throws IOException {
        return read(configuration, file, 0, receiver);
    }

    /** Starts at the first record that can be found from a position on. */
    static boolean read(Configuration configuration, Path file, long position, Receiver receiver) throws IOException {
        try (SequenceFile.Reader in = new SequenceFile.Reader(configuration, SequenceFile.Reader.file(file))) {
            if (position > 0) {
                in.sync(position);
            }
            IntWritable key = new IntWritable();
            BytesWritable value = new BytesWritable();
            while (in.next(key, value)) {
                if (!receiver.accept(key.get(), value.getBytes())) {
                    return false;
                }
            }
            return true;
        }
    }
}
