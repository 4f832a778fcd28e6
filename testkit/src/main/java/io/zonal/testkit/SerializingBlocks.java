package io.zonal.testkit;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.Reducer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** Blocks that only ever run copies of the functions they are given, and only merge copies of accumulators. */
record SerializingBlocks<B>(Blocks<B> inner) implements Blocks<B> {
    @Override
    public <A extends Serializable> A accumulate(Reducer<B, A> reducer) {
        return copy(inner.accumulate(copy(reducer)));
    }

    @Override
    public <C> Blocks<C> map(Mapping<B, C> mapping) {
        return new SerializingBlocks<>(inner.map(copy(mapping)));
    }

    @Override
    public Blocks<B> cached() {
        return new SerializingBlocks<>(inner.cached());
    }

    @SuppressWarnings("unchecked") // The bytes were written from a T just above.
    private static <T extends Serializable> T copy(T value) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(value);
            }
            return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError("block functions and accumulators must be serializable: " + e, e);
        }
    }
}
