package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.store.Message;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JacksonException;

class EnvelopeTest {
    private static final String BODY = "'body':{'type':'Ping','version':1,'json':'{}'}";
    private static final String AT = "{'x':1.0,'y':2.0,'z':0.0,'space':'Duel/1'}";

    private static Message holding(String json) {
        EntityId ada = EntityId.player("ada");
        Stored body = new Stored("(envelope)", 1, json.replace('\'', '"'));
        return new Message(new Message.Key(ada, new NodeId(1), 1), ada, Message.Kind.ORDINARY, body, Goods.NONE, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'errand':'DELIVER','to':'a/b'," + BODY + "}",
                "{'errand':'DELIVER','to':'a/b'," + BODY + ",'returned':{'cause':'MISSED','reason':'No.'}}",
                "{'errand':'DELIVER','to':'a/b'," + BODY + ",'strike':{'contact':1,'madeMs':2,'baseMs':3,'life':4,"
                        + "'shape':{'from':" + AT + ",'to':" + AT + ",'radius':0.5}}}",
                "{'errand':'SPAWN','to':'a/b'," + BODY + ",'position':" + AT + "}",
                "{'errand':'ADMIT','to':'a/b','position':" + AT + "}",
                "{'errand':'PRESENT','to':'a/b','asOf':0}",
                "{'errand':'ABSENT','to':'a/b','asOf':7}"
            })
    void eachKindIsWrittenAsItWasStored(String json) {
        Message message = holding(json);
        assertThat(requireNonNull(Envelope.in(message)).sealed()).isEqualTo(message.body());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'errand':'ASK','to':'a/b'}",
                "{'to':'a/b'," + BODY + "}",
                "{'errand':'DELIVER'," + BODY + "}",
                "{'errand':'DELIVER','to':'a/b'}",
                "{'errand':'DELIVER','to':'a/b'," + BODY + ",'returned':{'cause':'LATER','reason':'No.'}}",
                "{'errand':'DELIVER','to':'a/b'," + BODY + ",'strike':{'contact':1}}",
                "{'errand':'ADMIT','to':'a/b'}",
                "{'errand':'PRESENT','to':'a/b'}",
                "{'errand':"
            })
    void oneThatIsUnknownOrNotWholeIsUnreadable(String json) {
        assertThatThrownBy(() -> Envelope.in(holding(json))).isInstanceOf(JacksonException.class);
    }
}
