package io.zonal.testkit;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** Copies that have been through serialization, as on a cluster. */
final class SerializedCopy {
    private SerializedCopy() {}

    @SuppressWarnings("unchecked") // The bytes were written from a T just above.
    static <T extends Serializable> T of(T value) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(value);
            }
            return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError("links, laws, block functions and accumulators must be serializable: " + e, e);
        }
    }
}
