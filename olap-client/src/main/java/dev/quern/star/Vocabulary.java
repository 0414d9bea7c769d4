package dev.quern.star;

import dev.quern.sql.ExpressionText;
import dev.quern.sql.SqlText;
import dev.quern.star.Resolver.Wanted;
import dev.quern.table.TableModel.Kind;
import dev.quern.table.TableModel.Use;
import dev.quern.table.TableName;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The names that one text may use, each with its one meaning or a clear error.
 *
 * @param root the role from which names are seen
 * @param declared whether the text is a stored definition. That is plain SQL, while a user may leave out quotes.
 * @param uses what the names of a stored definition meant when it was declared
 */
record Vocabulary(Role root, List<BrokenLink> broken, boolean declared, List<Use> uses) {
    Vocabulary(Role root, List<BrokenLink> broken, boolean declared) {
        this(root, broken, declared, List.of());
    }

    /** For a stored definition of the root's table. */
    Vocabulary pinned(Kind kind, String name) {
        return new Vocabulary(root, broken, declared, Pins.of(root, kind, name));
    }

    /** For what is declared on the table of a role. */
    Vocabulary of(Role role) {
        return new Vocabulary(role, broken, true);
    }

    Named resolve(List<String> parts, Wanted wanted, boolean mayBeText) {
        return new Pins(root, uses, broken)
                .find(parts, wanted)
                .or(() -> find(parts, wanted))
                .orElseThrow(() -> errors().unknown(parts, wanted, mayBeText));
    }

    /** Fails if the name is ambiguous. */
    Optional<Named> find(List<String> parts, Wanted wanted) {
        List<Entry> found = root.resolver().find(parts, wanted, declared);
        List<Named> meanings = new ArrayList<>();
        for (Entry entry : found) {
            Named meaning = meaning(entry, wanted);
            if (meanings.isEmpty() || !meanings.get(0).equals(meaning)) {
                meanings.add(meaning);
            }
        }
        if (meanings.size() > 1) {
            throw errors().ambiguous(parts, found);
        }
        return meanings.stream().findFirst();
    }

    /** What a text means if all of it is a name as it is spelled, whatever SQL would make of it. */
    private Optional<Named> exactly(String text, Wanted wanted) {
        return find(List.of(text), wanted).or(() -> find(List.of(text.strip()), wanted));
    }

    /** A name alone, with or without its quotes. */
    Named whole(String text, Wanted wanted) {
        return exactly(text, wanted).orElseGet(() -> {
            List<String> parts = TableName.parts(text.strip());
            return resolve(parts.isEmpty() ? List.of(text) : parts, wanted, false);
        });
    }

    Named meaning(Entry entry, Wanted wanted) {
        Named meaning = entry.meaning();
        if (meaning != null) {
            return meaning;
        }
        try {
            return new Pins(entry.role(), Pins.of(entry.role(), Kind.SYNONYM, entry.name()), broken)
                    .only()
                    .orElseGet(() -> of(entry.role()).target(entry.target(), wanted));
        } catch (QuernException failure) {
            throw Definitions.unusable("synonym", entry.name(), entry.role(), failure);
        }
    }

    /** What a synonym stands for, which is never another synonym. */
    Named target(String text, Wanted wanted) {
        Resolver resolver = root.resolver();
        List<String> parts = TableName.parts(text.strip());
        if (parts.isEmpty() || !resolver.find(List.of(text), wanted, true).isEmpty()) {
            parts = List.of(text);
        }
        List<Entry> found = resolver.find(parts, wanted, true);
        if (found.isEmpty()) {
            throw errors().unknown(parts, wanted, false);
        } else if (found.size() > 1) {
            throw errors().ambiguous(parts, found);
        }
        Named meaning = found.get(0).meaning();
        if (meaning == null) {
            throw new QuernException(
                    ErrorCode.INVALID_DEFINITION,
                    "\"%s\" is a synonym itself. Name what it stands for: %s."
                            .formatted(found.get(0).name(), found.get(0).target()));
        }
        return meaning;
    }

    ExpressionText parse(SqlText text) {
        return ExpressionText.parse(text, declared ? List.of() : unquotedNames());
    }

    /** Those that SQL would take for several words. */
    List<String> unquotedNames() {
        return root.resolver().entries().stream()
                .map(Entry::name)
                .filter(name -> !name.chars().allMatch(each -> each == '_' || Character.isLetterOrDigit(each)))
                .distinct()
                .toList();
    }

    NameErrors errors() {
        return new NameErrors(root.resolver(), broken);
    }
}
