/** What an estimator usually needs beside the API. Later releases keep it. */
package io.zonal.toolkit.plugin;
