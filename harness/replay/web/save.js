"use strict";
/* exported savers */

// Saves a slide, which is given as the text of an SVG file, in each of three formats.

/** A PNG has this many pixels to each of the slide's, up to the most that every browser can draw. */
const PNG_SCALE = 3;
const MOST_PIXELS = 16e6;

function download(blob, name) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();
}

const savers = {
  svg(slide, name) {
    download(new Blob([slide], { type: "image/svg+xml" }), `${name}.svg`);
  },

  async png(slide, name) {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(slide)}` });
    await image.decode();
    const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
    const canvas = Object.assign(document.createElement("canvas"), { width: scale * image.width, height: scale * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((blob) => download(blob, `${name}.png`));
  },

  // A browser writes a PDF only by printing, so the slide becomes a page of its own size.
  pdf(slide) {
    const printed = document.getElementById("printed");
    printed.innerHTML = slide;
    const size = ["width", "height"].map((side) => `${printed.firstChild.getAttribute(side)}px`).join(" ");
    printed.insertAdjacentHTML("beforeend", `<style>@page { size: ${size}; margin: 0; }</style>`);
    window.addEventListener("afterprint", () => printed.replaceChildren(), { once: true });
    window.print();
  },
};
