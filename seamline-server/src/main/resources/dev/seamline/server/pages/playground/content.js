// Reads the game's public content, as any client may.
import { element } from "/console/dom.js";
import { card, choice, fill, form, input, note, toast } from "/console/parts.js";
import { prettyJson } from "/console/text.js";
import { stringifyJson } from "/sdk/index.js";

/** A table of thousands of rows would freeze the page. */
const SHOWN_CHARS = 50_000;

/**
 * @param {string[]} names of the public records
 * @param {(name: string, version: number | undefined) => Promise<any>} read
 */
export function contentCard(names, read) {
  const name = choice("Content record", names);
  const version = input("Version", { type: "number", min: "1", placeholder: "Version" });
  const shown = element("div", "excerpt");
  const show = async () => {
    const data = await read(name.value, version.value === "" ? undefined : Number(version.value));
    const json = stringifyJson(data);
    if (json.length <= SHOWN_CHARS) {
      fill(shown, prettyJson(data));
    } else {
      fill(
        shown,
        note(`Only the first ${SHOWN_CHARS} characters are shown.`),
        element("code", "", json.slice(0, SHOWN_CHARS)),
      );
    }
  };
  const submit = () => show().catch((error) => toast("bad", error.message));
  return card("Content", form("row", submit, name, version, element("button", "", "Read")), shown);
}
