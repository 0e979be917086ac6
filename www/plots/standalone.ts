// A chart as a file that looks the same outside the page.

/** The attributes through which charts refer to the page's colours. */
const PAINTS = ["fill", "stroke"] as const;

/** A name from the reader's table may hold characters that would make the whole file unreadable. */
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function standalone(chart: SVGSVGElement): string {
  const copy = chart.cloneNode(true) as SVGSVGElement;
  const originals = [chart, ...chart.querySelectorAll("*")];
  [copy, ...copy.querySelectorAll("*")].forEach((element, index) => {
    for (const paint of PAINTS) {
      if (!/^(var\(|currentcolor)/i.test(element.getAttribute(paint) ?? "")) continue;
      element.setAttribute(paint, getComputedStyle(originals[index] ?? chart)[paint]);
    }
  });

  const { fontFamily, backgroundColor } = getComputedStyle(chart);
  copy.setAttribute("font-family", fontFamily);
  const margin = 16;
  const { width, height } = chart.viewBox.baseVal;
  const area = { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin };
  copy.setAttribute("viewBox", Object.values(area).join(" "));
  copy.setAttribute("width", String(area.width));
  copy.setAttribute("height", String(area.height));
  const background = document.createElementNS(chart.namespaceURI, "rect");
  for (const [name, value] of Object.entries({ ...area, fill: backgroundColor })) {
    background.setAttribute(name, String(value));
  }
  copy.prepend(background);
  return new XMLSerializer().serializeToString(copy).replace(NOT_XML, "\ufffd");
}
