// The search over sentences. Text enters the page only as text nodes.
const PAGE = 25;
const element = (id) => document.getElementById(id);
const { systems, sentences, shown } = JSON.parse(element("data").textContent);
const menus = [element("system"), element("against")];
let limit = PAGE;

function marked(text, other) {
  const known = new Set(other.split(" "));
  return text.split(" ").flatMap((word) => {
    const mark = Object.assign(document.createElement("mark"), { textContent: word });
    return [known.has(word) ? word : mark, " "];
  });
}

function tableOf({ sentence, texts, scores }) {
  const table = document.createElement("table");
  const add = (label, ...content) => {
    const row = table.insertRow();
    row.insertCell().append(label);
    row.insertCell().append(...content);
  };
  add(`line ${sentence.line}`, sentence.source);
  add("reference", sentence.reference);
  menus.forEach((menu, i) => add(`${menu.value}: ${scores[i]}`, ...marked(texts[i], texts[1 - i])));
  return table;
}

function show() {
  const query = element("query").value.trim().normalize().toLowerCase();
  const gap = ({ scores }) => Math.abs(scores[0] - scores[1]);
  const found = sentences
    .map((sentence) => {
      const chosen = menus.map((menu) => sentence.ofSystem[menu.selectedIndex]);
      const [texts, scores] = [sentence.texts, sentence.bleu].map((all) => chosen.map((i) => all[i]));
      return { sentence, texts, scores };
    })
    .filter(({ texts }) => texts[0] !== texts[1])
    .filter(({ sentence, texts }) =>
      [sentence.source, sentence.reference, ...texts].some((text) => text.toLowerCase().includes(query)),
    )
    .sort((a, b) => gap(b) - gap(a));
  element("count").value = found.length === 1 ? "1 sentence" : `${found.length} sentences`;
  element("found").replaceChildren(...found.slice(0, limit).map(tableOf));
  element("more").hidden = found.length <= limit;
}

menus.forEach((menu, i) => {
  menu.append(...systems.map((name) => new Option(name)));
  menu.value = shown[i];
});
for (const control of [...menus, element("query")]) {
  control.addEventListener(control.tagName === "SELECT" ? "change" : "input", () => {
    limit = PAGE;
    show();
  });
}
element("more").addEventListener("click", () => {
  limit += 4 * PAGE;
  show();
});
show();
