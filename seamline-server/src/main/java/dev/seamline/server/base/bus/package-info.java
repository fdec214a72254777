/** Carries peer messages between the threads of one server. */
@NullMarked
package dev.seamline.server.base.bus;

import org.jspecify.annotations.NullMarked;
