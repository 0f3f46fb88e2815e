// Starts the playable file, which holds all that it needs.
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { Play } from "./play.js";
import { Stage } from "./stage.js";
import { offerLanguages, rememberLanguage, speak } from "./strings.js";

/** @import { Board, Frame } from "./board.js" */

/**
 * @type {{ board: Board, frame: Frame, strings: Record<string, Record<string, string>>,
 *   language: string | null }}
 */
const data = JSON.parse(byId("data").textContent);
const picture = /** @type {Element} */ (byId("stage").querySelector("svg"));
const [menu, answer] = [byId("language", HTMLSelectElement), byId("answer")];
byId("under").hidden = menu.hidden = false;
const stage = new Stage(byId("stage"), byId("zoom"));
stage.show(picture, data.frame);
offerLanguages(data.strings, menu);
menu.value = speak(data.language);
const play = new Play(stage, new Game(data.board));
menu.onchange = () => {
  rememberLanguage(speak(menu.value));
  play.draw();
};
answer.hidden = !picture.querySelector(".solution");
answer.onclick = () => (answer.ariaPressed = `${!stage.root.classList.toggle("unanswered")}`);
stage.root.focus();
