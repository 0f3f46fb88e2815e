// Starts the playable file, which holds all that it needs.
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { Play } from "./play.js";
import { Stage } from "./stage.js";
import { offerLanguages, rememberLanguage, speak } from "./strings.js";

const data = JSON.parse(byId("data").textContent);
const picture = byId("stage").querySelector("svg");
byId("under").hidden = byId("language").hidden = false;
const stage = new Stage(byId("stage"), byId("zoom"));
stage.show(picture, data.frame);
offerLanguages(data.strings, byId("language"));
byId("language").value = speak(data.language);
const play = new Play(stage, new Game(data.board));
byId("language").onchange = (event) => {
  rememberLanguage(speak(event.target.value));
  play.draw();
};
byId("answer").hidden = !picture.querySelector(".solution");
byId("answer").onclick = ({ target }) =>
  (target.ariaPressed = !stage.root.classList.toggle("unanswered"));
stage.root.focus();
