package io.zonal.estimators.unfolding;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Route;
import io.zonal.api.core.Unfolding;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The unfoldings that the user's options leave open. An empty option is {@code auto}. */
record Forms(int degree, Optional<Integer> split, Optional<Diagonal> diagonal, Optional<Route> route, Tensor tensor) {
    enum Tensor {
        HARMONIC,
        OFF_DIAGONAL
    }

    enum Diagonal {
        REMOVED,
        KEPT
    }

    Forms {
        if (split.orElse(1) > degree / 2) {
            throw new BadInputException(
                    "at degree " + degree + ", 'split' can be at most " + degree / 2 + ", not " + split.orElseThrow());
        }
        if (route.equals(Optional.of(Route.PAIRS)) && split.orElse(1) != 1) {
            throw new BadInputException("route=pairs needs split=1");
        }
        if (tensor == Tensor.OFF_DIAGONAL && route.orElse(Route.PACKED) != Route.PACKED) {
            throw new BadInputException("tensor=off-diagonal needs route=packed");
        }
    }

    /** Lists them for so many label functions, the most balanced first. */
    List<Unfolding> list(int functions) {
        int evenest = diagonal.equals(Optional.of(Diagonal.REMOVED)) ? (degree - 1) / 2 : degree / 2;
        return IntStream.iterate(split.orElse(evenest), a -> a >= split.orElse(1), a -> a - 1)
                .mapToObj(a -> form(a, degree - a, functions))
                .filter(unfolding -> route.map(unfolding::allows).orElse(true))
                .map(unfolding -> route.map(unfolding::via).orElse(unfolding))
                .flatMap(this::ofTensor)
                .toList();
    }

    private Stream<Unfolding> ofTensor(Unfolding unfolding) {
        if (tensor == Tensor.HARMONIC) {
            return Stream.of(unfolding);
        }
        boolean exists = unfolding.form() != Unfolding.Form.DIAGONAL_FREE || unfolding.left() == 1;
        if (!exists && split.isPresent()) {
            throw new BadInputException("with tensor=off-diagonal, split=" + unfolding.left() + " needs diagonal=kept");
        }
        return exists ? Stream.of(unfolding.offDiagonal()) : Stream.empty();
    }

    private Unfolding form(int a, int b, int functions) {
        boolean square = a == b && functions == 1;
        if (diagonal.orElse(square ? Diagonal.KEPT : Diagonal.REMOVED) == Diagonal.REMOVED) {
            return Unfolding.diagonalFree(a, b);
        }
        return square ? Unfolding.balanced(degree) : Unfolding.withDiagonal(a, b);
    }
}
