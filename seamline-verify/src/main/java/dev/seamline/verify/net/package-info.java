/** Faults on real sockets. */
@NullMarked
package dev.seamline.verify.net;

import org.jspecify.annotations.NullMarked;
