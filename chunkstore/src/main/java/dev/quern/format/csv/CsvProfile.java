package dev.quern.format.csv;

import dev.quern.format.csv.CsvForm.Choice;
import dev.quern.format.source.ReadOptions;
import dev.quern.format.text.TextProfile;
import dev.quern.format.text.ValueReader.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What some or all of the rows of one file hold, and how they are therefore to be read. One thread at a time. */
final class CsvProfile {
    private final CsvLayout layout;
    private final ReadOptions read;
    private final List<CsvColumnProfile> columns;

    CsvProfile(CsvLayout layout, ReadOptions read) {
        this.layout = layout;
        this.read = read;
        this.columns = layout.names().stream().map(CsvColumnProfile::new).toList();
    }

    CsvColumnProfile column(int index) {
        return columns.get(index);
    }

    boolean readsCommas() {
        return ",".equals(read.decimalMark());
    }

    void merge(CsvProfile other) {
        for (int index = 0; index < columns.size(); index++) {
            columns.get(index).merge(other.columns.get(index));
        }
    }

    /** What the first rows of a file settle for all of it. A later value that differs is a bad row. */
    List<CsvForm> provenForms() {
        boolean anyUnquoted = !layout.quotesNumbers() || columns.stream().anyMatch(column -> column.anyUnquoted);
        boolean chosen = read.nullText() != null;
        List<CsvForm> whole = forms();
        List<CsvForm> forms = new ArrayList<>();
        for (CsvColumnProfile column : columns) {
            CsvForm form = whole.get(forms.size());
            boolean markIsProven = read.decimalMark() != null
                    || column.marks.proven() != null
                    || (separatedBy(",") && column.marks.both > 0 && !column.anyComma && form.mark() == Choice.FIRST);
            forms.add(new CsvForm(
                    markIsProven ? form.mark() : null,
                    (read.dateOrder() != null || column.orders.proven() != null) ? form.order() : null,
                    "".equals(form.currency()) ? null : form.currency(),
                    (chosen || column.anyUnquotedValue) ? form.wordsAreNull() : null,
                    (chosen || anyUnquoted) ? form.emptyIsNull() : null));
        }
        return forms;
    }

    /** The forms, if these are all of the rows. */
    List<CsvForm> forms() {
        boolean points = columns.stream().anyMatch(column -> column.proves(Choice.FIRST));
        boolean commas = columns.stream().anyMatch(column -> column.proves(Choice.SECOND));
        // A program that quotes every field has no other way to write NULL.
        boolean emptyIsNull = read.nullText() == null
                && layout.quotesNumbers()
                && columns.stream().noneMatch(column -> column.anyUnquoted);
        List<CsvForm> forms = new ArrayList<>();
        for (CsvColumnProfile column : columns) {
            Choice mark = mark(column, points, commas);
            Choice order = order(column.orders);
            TextProfile texts = column.under(mark, order);
            boolean textIsQuoted = !column.anyUnquotedValue && (layout.quotesNames() || texts.count(Family.TEXT) > 0);
            forms.add(new CsvForm(
                    mark,
                    order,
                    Objects.requireNonNullElse(texts.currency(), ""),
                    read.nullText() != null || textIsQuoted,
                    emptyIsNull));
        }
        return forms;
    }

    /** The last two say whether any column of the file proves that mark. */
    private Choice mark(CsvColumnProfile column, boolean points, boolean commas) {
        Choice proven = column.marks.proven();
        if (read.decimalMark() != null) {
            return readsCommas() ? Choice.SECOND : Choice.FIRST;
        } else if (proven != null) {
            // Between commas, and beside numbers with points, "1,5" is more likely a list.
            return points && separatedBy(",") ? Choice.FIRST : proven;
        } else if (column.marks.both == 0 || (points && !commas) || (separatedBy(",") && !column.anyComma && !commas)) {
            return Choice.FIRST;
        } else if (column.anyComma) {
            return commas && !points ? Choice.SECOND : Choice.EITHER;
        }
        // No program writes fractions so that all have three decimals or none.
        boolean besideWholes = !separatedBy(",") && column.common.count(Family.NUMBER) > 0;
        return commas || separatedBy(";") || besideWholes ? Choice.EITHER : Choice.FIRST;
    }

    private Choice order(CsvColumnProfile.Readings orders) {
        if (read.dateOrder() != null) {
            return read.dateOrder() == ReadOptions.DateOrder.DMY ? Choice.FIRST : Choice.SECOND;
        }
        return orders.onlyFirst > 0 && orders.onlySecond > 0
                ? Choice.BOTH
                : Objects.requireNonNullElse(orders.proven(), Choice.EITHER);
    }

    private boolean separatedBy(String separator) {
        return layout.dialect().separator().equals(separator);
    }

    /** The values of each column, in the form that these rows suggest. */
    List<TextProfile> texts() {
        List<TextProfile> all = new ArrayList<>();
        for (CsvForm form : forms()) {
            CsvColumnProfile column = columns.get(all.size());
            TextProfile texts = column.under(form.mark(), form.order());
            if (column.word != null && read.nullText() == null) {
                texts.noteWords(CsvForm.aboutWord(column.word.text(), Boolean.TRUE.equals(form.wordsAreNull())));
            } else if (column.anyQuotedEmpty && Boolean.TRUE.equals(form.emptyIsNull())) {
                texts.noteWords("\"\" is NULL, since every field is quoted; pass --null '' to keep it as empty text");
            }
            all.add(texts);
        }
        return all;
    }
}
