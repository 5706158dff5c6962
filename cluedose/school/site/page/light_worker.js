// The worker of the pages without code. It starts site/light.py, and hands it the page's messages.
import { fail, importAll, startPython, tell, tellJson } from "./python.js";

const early = [];
let hear = (message) => early.push(message);
onmessage = ({ data }) => hear(JSON.stringify(data.cluedose));

async function start() {
  const { pyodide, loadCharts, assets } = await startPython("light");
  pyodide.pyimport("cluedose.school.site.stand_ins").install();
  const [, , light] = importAll(pyodide, ["numpy", "anywidget", "cluedose.school.site.light"]);
  const python = light.LightPython(tellJson, pyodide.toPy(assets), loadCharts);
  hear = (message) => python.hear(message);
  early.forEach(hear);
  tell({ imported: 1 });
  await python.serve();
}

start().catch(fail);
