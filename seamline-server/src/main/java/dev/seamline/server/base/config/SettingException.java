package dev.seamline.server.base.config;

/** A setting cannot be read. The message names the cause and the cure, and quotes no value, which may be a secret. */
public final class SettingException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public SettingException(String message) {
        super(message);
    }
}
