package dev.seamline.api;

/** A version of the content, as a {@linkplain ContentRules#check check} sees it. */
public interface ContentCheck {
    /** Another file of the same version. */
    <C extends Record> C content(Class<C> type);

    /** Refuses the version unless the condition holds. The check goes on, so that all problems are listed at once. */
    void require(boolean condition, String problem);
}
