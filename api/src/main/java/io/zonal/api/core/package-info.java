/** What the numerical core offers. A plugin receives these through an {@code @Inject} setter. */
package io.zonal.api.core;
