package io.zonal.api.spi;

/**
 * One node of a quadrature rule for the radius.
 *
 * @param radius the length of {@code x}
 * @param weight its share of the law
 */
public record Shell(double radius, double weight) {}
