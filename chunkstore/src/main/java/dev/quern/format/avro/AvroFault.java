package dev.quern.format.avro;

import java.io.IOException;

/** Bytes that are not valid Avro, with a reason that is written for the user. */
final class AvroFault extends IOException {
    private static final long serialVersionUID = 1L;

    AvroFault(String reason) {
        super(reason);
    }
}
