package dev.quern.format.csv;

import dev.quern.format.csv.CsvForm.Choice;
import dev.quern.format.text.Example;
import dev.quern.format.text.TextProfile;
import dev.quern.format.text.ValueReader.Family;
import org.jspecify.annotations.Nullable;

/**
 * What one column of one file holds. A value whose meaning depends on the decimal mark or the order of day and month is
 * kept under both readings, until the rest shows which is right. One thread only.
 */
final class CsvColumnProfile {
    /** The values that depend on a choice. */
    static final class Readings {
        final TextProfile first;
        final TextProfile second;
        long onlyFirst;
        long onlySecond;
        long both;

        Readings(String name) {
            first = new TextProfile(name);
            second = new TextProfile(name);
        }

        void count(boolean fitsFirst, boolean fitsSecond, long count) {
            onlyFirst += fitsSecond ? 0 : count;
            onlySecond += fitsFirst ? 0 : count;
            both += fitsFirst && fitsSecond ? count : 0;
        }

        void merge(Readings other) {
            first.merge(other.first);
            second.merge(other.second);
            onlyFirst += other.onlyFirst;
            onlySecond += other.onlySecond;
            both += other.both;
        }

        /** What most of the values that fit only one reading say, or null if there are none. */
        @Nullable
        Choice proven() {
            return onlyFirst + onlySecond == 0 ? null : onlyFirst >= onlySecond ? Choice.FIRST : Choice.SECOND;
        }

        TextProfile under(@Nullable Choice choice) {
            return (choice == Choice.BOTH ? proven() : choice) == Choice.SECOND ? second : first;
        }
    }

    final String name;
    final TextProfile common;
    final Readings marks;
    final Readings orders;
    boolean anyComma;
    boolean anyUnquoted;
    boolean anyUnquotedValue;
    boolean anyQuotedEmpty;

    /** The first NA or the like that is not quoted. */
    @Nullable
    Example word;

    CsvColumnProfile(String name) {
        this.name = name;
        this.common = new TextProfile(name);
        this.marks = new Readings(name);
        this.orders = new Readings(name);
    }

    void merge(CsvColumnProfile other) {
        common.merge(other.common);
        marks.merge(other.marks);
        orders.merge(other.orders);
        anyComma |= other.anyComma;
        anyUnquoted |= other.anyUnquoted;
        anyUnquotedValue |= other.anyUnquotedValue;
        anyQuotedEmpty |= other.anyQuotedEmpty;
        word = Example.first(word, other.word);
    }

    /** Whether its values are numbers that fit only that mark. */
    boolean proves(Choice mark) {
        return marks.proven() == mark && marks.under(mark).count(Family.TEXT) + common.count(Family.TEXT) == 0;
    }

    TextProfile under(@Nullable Choice mark, @Nullable Choice order) {
        TextProfile texts = new TextProfile(name);
        texts.merge(common);
        texts.merge(marks.under(mark));
        texts.merge(orders.under(order));
        return texts;
    }
}
