package dev.seamline.server.edge.http;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;

/** The limits of a request's line and headers, and what a request past them is told. */
public final class RequestHeads {
    private static final int LINE_BYTES = 16 << 10;
    /** A browser sends all the cookies of a studio's domain, and a page cannot keep it from that. */
    private static final int HEADER_BYTES = 64 << 10;
    /** A header takes far more memory than its bytes, if they are few. */
    private static final int HEADERS = 256;

    private static final HttpHeadersFactory COUNTED = new HttpHeadersFactory() {
        @Override
        public HttpHeaders newHeaders() {
            return new CountedHeaders();
        }

        @Override
        public HttpHeaders newEmptyHeaders() {
            return newHeaders();
        }
    };

    private RequestHeads() {}

    public static HttpServerCodec newCodec() {
        return new HttpServerCodec(new HttpDecoderConfig()
                .setMaxInitialLineLength(LINE_BYTES)
                .setMaxHeaderSize(HEADER_BYTES)
                .setHeadersFactory(COUNTED)
                .setTrailersFactory(COUNTED));
    }

    /** The answer to a request that could not be read. */
    public static Answer refusalOf(Throwable failure) {
        if (failure instanceof TooLongHttpHeaderException) {
            return Answer.problem(
                    431,
                    "A request may have " + HEADERS + " headers of " + HEADER_BYTES
                            + " bytes in all, so send fewer cookies.");
        }
        return failure instanceof TooLongHttpLineException
                ? Answer.problem(414, "A request's first line may have " + LINE_BYTES + " bytes, so shorten the URL.")
                : Answer.problem(400, "The request is not valid HTTP.");
    }

    private static final class CountedHeaders extends DefaultHttpHeaders {
        CountedHeaders() {
            super(
                    DefaultHttpHeadersFactory.headersFactory().getNameValidator(),
                    DefaultHttpHeadersFactory.headersFactory().getValueValidator());
        }

        @Override
        public HttpHeaders add(CharSequence name, Object value) {
            if (size() >= HEADERS) {
                throw new TooLongHttpHeaderException();
            }
            return super.add(name, value);
        }
    }
}
