package dev.quern.access;

import dev.quern.type.Names;

/** Each may do all that those before it may. */
public enum Role {
    READER,
    WRITER,
    ADMIN;

    /** As SQL spells it. */
    public String word() {
        return Names.fold(name());
    }
}
