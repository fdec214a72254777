package dev.seamline.api;

import dev.seamline.api.spec.Variants;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A record's name in the store and on the wire, in place of its class's simple name. It keeps the old name when the class
 * is renamed, for the server and for Java clients that share the class.
 */
@Documented
@Variants.Naming
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface RecordName {
    String value();
}
