/** Orthogonal polynomials and quadrature. Later releases keep them. */
package io.zonal.toolkit.polynomials;
