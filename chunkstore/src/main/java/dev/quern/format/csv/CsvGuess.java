package dev.quern.format.csv;

import dev.quern.format.source.Utf8Input;
import dev.quern.format.text.Lines;
import dev.quern.format.text.TextProfile;
import dev.quern.memory.MemoryAccount;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Field;
import dev.quern.type.QuernException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The types that samples of a big file suggest. Loading by them saves a pass, and stands only if the whole file turns
 * out to have the same, so that the table is the one that two passes would have made.
 */
final class CsvGuess {
    private static final int SAMPLES = 8;
    private static final int SAMPLE_BYTES = 1 << 15;

    private final CsvFile file;
    private final List<CsvForm> proven;
    private final List<TextProfile> texts;
    private volatile boolean disproved;

    private CsvGuess(CsvFile file, List<CsvForm> proven, List<TextProfile> texts) {
        this.file = file;
        this.proven = proven;
        this.texts = texts;
    }

    /** Null if the samples have odd values, about which only a whole pass could say the right thing. */
    static @Nullable CsvGuess of(CsvFile file, Utf8Input text, CsvProfile start) {
        CsvProfiler samples = new CsvProfiler(file.layout(), file.options().read());
        try (MemoryAccount memory = file.options().memory().child()) {
            CsvBlock block = new CsvBlock(memory);
            // Keys and dates often grow, so the end matters most.
            for (int sample = 1;
                    text.splittable() && text.size() > 4L * SAMPLES * SAMPLE_BYTES && sample <= SAMPLES;
                    sample++) {
                if (read(file.layout(), text, text.size() * sample / SAMPLES - SAMPLE_BYTES, block)) {
                    for (int column = 0; column < block.columns(); column++) {
                        samples.add(block, column);
                    }
                }
            }
        }
        samples.profile().merge(start);
        List<TextProfile> texts = samples.profile().texts();
        return notices(texts).equals(notices(start.texts())) ? new CsvGuess(file, start.provenForms(), texts) : null;
    }

    /** The first line break may be within quotes, so the rows count only if they all have the right shape. */
    private static boolean read(CsvLayout layout, Utf8Input text, long offset, CsvBlock block) {
        byte[] bytes = block.room(SAMPLE_BYTES);
        try (InputStream in = text.open(offset)) {
            int size = in.readNBytes(bytes, 0, SAMPLE_BYTES);
            int start = Lines.next(bytes, 0, size);
            size -= start;
            System.arraycopy(bytes, start, bytes, 0, size);
            for (long line = 0; line <= layout.footerRows() && size > 0; line++) {
                size = Lines.previous(bytes, size);
            }
            RecordEnds ends = new RecordEnds(layout.dialect());
            ends.find(bytes, 0, size, size);
            // No real line comes after these, which are therefore never the first to show anything.
            block.take(size, Long.MAX_VALUE / 2, ends, false);
            CsvRecords.cut(block, layout, (line, reason) -> {
                throw new QuernException(ErrorCode.BAD_INPUT_FILE, reason);
            });
            return true;
        } catch (IOException e) {
            throw text.unreadable(e);
        } catch (QuernException failure) {
            if (failure.code() != ErrorCode.BAD_INPUT_FILE) {
                throw failure;
            }
            return false;
        }
    }

    private static List<String> notices(List<TextProfile> texts) {
        List<String> notices = new ArrayList<>();
        texts.forEach(column -> column.type(notices::add));
        return notices;
    }

    List<TextProfile> texts() {
        return texts;
    }

    /** Takes the profiles of all of the rows, and throws unless the guess was right or made no difference. */
    void check(List<CsvProfile> parts, List<Field> wanted) {
        CsvProfile whole = new CsvProfile(file.layout(), file.options().read());
        parts.forEach(whole::merge);
        List<CsvForm> forms = whole.forms();
        List<TextProfile> found = whole.texts();
        List<TextProfile> inferred = new ArrayList<>();
        for (int column = 0; column < wanted.size(); column++) {
            if (file.isDeclared(column)) {
                continue;
            }
            DataType wantedType = wanted.get(column).type();
            DataType guessed = texts.get(column).type(unused -> {});
            DataType type = found.get(column).type(unused -> {});
            // A column of text that the samples missed is as good as guessed.
            boolean same = Objects.equals(type, guessed) || (guessed == null && wantedType.equals(type));
            if (!same
                    || (!wantedType.equals(DataType.VARCHAR)
                            && !proven.get(column).agreesWith(forms.get(column)))) {
                throw disprove();
            }
            inferred.add(found.get(column));
        }
        List<String> known = notices(texts);
        notices(inferred).stream()
                .filter(notice -> !known.contains(notice))
                .forEach(file.options().notices());
    }

    QuernException disprove() {
        disproved = true;
        return new QuernException(
                ErrorCode.TYPE_MISMATCH, file.location() + " has values of other types than its samples");
    }

    boolean isDisproved() {
        return disproved;
    }
}
