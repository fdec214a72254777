/** Pages and files for browsers. */
@NullMarked
package dev.seamline.server.edge.web;

import org.jspecify.annotations.NullMarked;
