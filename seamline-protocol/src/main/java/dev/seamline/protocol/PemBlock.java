package dev.seamline.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jetbrains.annotations.ApiStatus;

/**
 * A certificate or a key in a PEM file (RFC 7468), for servers and clients alike. The libraries' readers go by lines,
 * and skip a block without a word if it does not start on one of its own. No message quotes the file.
 */
@ApiStatus.Internal
public final class PemBlock {
    /** Without the dashes, so that a block whose dashes are damaged is noticed too. */
    private static final Pattern BOUNDARY =
            Pattern.compile("(BEGIN|END)\\s((?:[A-Z0-9]++\\s){0,2}(?:CERTIFICATE|KEY|PKCS7))(?!\\w|\\s[A-Z])");

    private static final String DASHES = "-----";

    private final String place;
    private final String label;
    private final String body;

    private PemBlock(String place, String label, String body) {
        this.place = place;
        this.label = label;
        this.body = body;
    }

    /**
     * The certificates and keys in a file. Other blocks, lines that start with {@code #}, and text between blocks, in
     * any encoding, are passed over.
     *
     * @throws IllegalArgumentException if a block is damaged
     */
    public static List<PemBlock> allIn(byte[] file) {
        String text = new String(file, ISO_8859_1).replaceAll("(?m)^\\h*+#[^\r\n]*", "");
        List<MatchResult> boundaries = BOUNDARY.matcher(text).results().toList();
        List<PemBlock> blocks = new ArrayList<>();
        long line = 1;
        for (int i = 0; i < boundaries.size(); i += 2) {
            MatchResult begin = boundaries.get(i);
            MatchResult end = boundaries.get(Math.min(i + 1, boundaries.size() - 1));
            line += text.substring(i == 0 ? 0 : boundaries.get(i - 2).start(), begin.start())
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            String place = "Block " + (blocks.size() + 1) + ", at line " + line + ",";
            if (!isWhole(text, begin, "BEGIN")
                    || !isWhole(text, end, "END")
                    || !labelOf(begin).equals(labelOf(end))
                    || end.start() - begin.end() < 2 * DASHES.length()) {
                throw damaged(place);
            }
            blocks.add(new PemBlock(
                    place,
                    labelOf(begin),
                    text.substring(begin.end() + DASHES.length(), end.start() - DASHES.length())));
        }
        return blocks;
    }

    private static boolean isWhole(String text, MatchResult boundary, String word) {
        return boundary.group(1).equals(word)
                && text.startsWith(DASHES, boundary.start() - DASHES.length())
                && text.startsWith(DASHES, boundary.end());
    }

    private static String labelOf(MatchResult boundary) {
        return boundary.group(2).replaceAll("\\s", " ");
    }

    /** What follows {@code BEGIN}. */
    public String label() {
        return label;
    }

    /** Where it is, as the subject of a sentence. */
    public String place() {
        return place;
    }

    public boolean isPrivateKey() {
        return label.endsWith("PRIVATE KEY");
    }

    /** In PKCS #8, or by the header of OpenSSL's older form. */
    public boolean isEncrypted() {
        return label.startsWith("ENCRYPTED") || body.contains("Proc-Type:");
    }

    /**
     * None for a key, and perhaps several for PKCS #7.
     *
     * @throws IllegalArgumentException if the block is damaged
     */
    public List<X509Certificate> certificates() {
        if (label.endsWith("KEY")) {
            return List.of();
        }
        try {
            CertificateFactory factory = CertificateFactory.getInstance("X.509");
            ByteArrayInputStream in = new ByteArrayInputStream(der());
            return label.equals("PKCS7")
                    ? factory.generateCertificates(in).stream()
                            .map(X509Certificate.class::cast)
                            .toList()
                    : List.of((X509Certificate) factory.generateCertificate(in));
        } catch (CertificateException e) {
            throw damaged();
        }
    }

    /** To throw when what the block holds cannot be read. */
    public IllegalArgumentException damaged() {
        return damaged(place);
    }

    private static IllegalArgumentException damaged(String place) {
        return new IllegalArgumentException(place + " is damaged or of an unknown kind");
    }

    /** Its bytes. Throws {@link IllegalArgumentException} if the block is damaged. */
    public byte[] der() {
        try {
            // With the bytes of a no-break space in UTF-8, which a copy from a web page has.
            return Base64.getDecoder().decode(body.replaceAll("[\\s\\xC2\\xA0]", ""));
        } catch (IllegalArgumentException e) {
            throw damaged();
        }
    }
}
