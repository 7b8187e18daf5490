// The map editor: its parts, joined.

import { byId, embedded } from "../warroom/dom.js";
import { labelsIn } from "../warroom/map/grid.js";
import { furnish } from "./chrome.js";
import { Desk } from "./desk.js";
import { listenToPointers } from "./gestures.js";
import { listenToKeys } from "./keys.js";
import { fetchPicture } from "./pictures.js";
import { Saver } from "./saver.js";
import { address, refusal } from "./server.js";
import { bridgeTool } from "./tools/bridges.js";
import { checkTool, checker } from "./tools/check.js";
import { entryTool } from "./tools/entries.js";
import { filesTool } from "./tools/files.js";
import { lookTool } from "./tools/look.js";
import { markerTool } from "./tools/markers.js";
import { objectiveTool } from "./tools/objectives.js";
import { pictureTool } from "./tools/picture.js";
import { placeTool } from "./tools/places.js";
import { riverTool } from "./tools/rivers.js";
import { roadTool } from "./tools/roads.js";
import { sizeTool } from "./tools/size.js";
import { terrainTool } from "./tools/terrain.js";
import { unitTool } from "./tools/units.js";
import { View } from "./view.js";

const { pitch, limits, ...saved } = embedded();
const desk = new Desk(saved, pitch);
export const view = new View(desk);
const saver = new Saver(desk, saved);

const makers = [
  sizeTool(view, limits.map),
  pictureTool(view, limits.picture),
  ...[terrainTool, roadTool, riverTool, bridgeTool, placeTool].map((tool) => tool(view)),
  ...[objectiveTool, markerTool, entryTool, unitTool, checkTool].map((tool) => tool(view)),
  filesTool(view, limits.file),
];
const tools = [lookTool(view, makers), ...makers];

const commands = {
  showAll: view.showAll,
  erase() {
    desk.erasing = Boolean(desk.tool.erase) && !desk.erasing;
    desk.previewing = false;
    desk.release();
  },
  async preview() {
    await saver.save();
    if (saver.unsaved) return desk.say("The preview is drawn from what is saved.");
    desk.previewing = !desk.previewing;
    desk.changed();
  },
};

function showPreview() {
  const tiles = `${address("tile").replace("/0/0/0", "/{z}/{x}/{y}")}?revision=${saver.revision}`;
  view.showTiles(desk.previewing ? tiles : null);
}

/** As `?hex=C4&tool=units` asks. */
function followAddress() {
  const asked = new URLSearchParams(location.search);
  const hex = labelsIn(asked.get("hex") ?? "").find(desk.grid.has);
  const tool = tools.find(({ id }) => id === asked.get("tool"));
  if (tool) desk.take(tool);
  else desk.take(tools[0], hex);
  view.showAll();
  if (hex) view.goTo(hex);
}

const check = checker(desk);
saver.onSaved = () => {
  check();
  showPreview();
};
desk.watch(showPreview);
furnish(desk, tools, commands);
listenToPointers(view);
listenToKeys(view, {
  ...Object.fromEntries(tools.map((tool) => [tool.key, () => desk.take(tool)])),
  e: commands.erase,
  y: commands.preview,
  f: commands.showAll,
  g: () => /** @type {HTMLInputElement} */ (byId("go-to")).select(),
  "+": () => view.map.zoomIn(),
  "=": () => view.map.zoomIn(),
  "-": () => view.map.zoomOut(),
  escape: () => desk.release(),
  delete: () => desk.tool.remove?.(),
  backspace: () => desk.tool.remove?.(),
  "^z": desk.undo,
  "^+z": desk.redo,
  "^y": desk.redo,
  "^s": () => saver.save(),
});
followAddress();
check(0);
fetchPicture(desk.plan.picture).then(view.redraw, (error) =>
  desk.say(`The picture did not load. ${refusal(error).message}`),
);
