package io.zonal.parquet;

import io.zonal.api.BadInputException;
import java.util.concurrent.Callable;

/** Turns what a decoder throws into a message. */
final class Damage {
    private Damage() {}

    static BadInputException of(String cause) {
        return new BadInputException("the Parquet file is cut short or damaged: " + cause);
    }

    /** A false count makes a decoder ask for one huge array, which fails without harm to the rest. */
    static <T> T caught(String what, Callable<T> decoding) {
        try {
            return decoding.call();
        } catch (BadInputException fault) {
            throw fault;
        } catch (Exception | OutOfMemoryError | StackOverflowError e) {
            throw new BadInputException(
                    "this Parquet file cannot be decoded: " + what + " cannot be read"
                            + (e instanceof OutOfMemoryError ? " within the heap" : "")
                            + "; if other programs read it, write it again with their default settings",
                    e);
        }
    }
}
