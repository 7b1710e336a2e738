// What leaves the page as a file or a picture.

/** The least pixels across a picture, which is what `heapstep export` gives, and the most. */
const PICTURE_WIDTH = [1600, 8000];

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
function download(name, contents) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function pngOf(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const width = Math.min(Math.max(2 * image.width, PICTURE_WIDTH[0]), PICTURE_WIDTH[1]);
  const canvas = Object.assign(document.createElement("canvas"), { width, height: Math.ceil((image.height * width) / image.width) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("it is too large");
  return png;
}

/**
 * Saves a figure as a PNG, or with no name copies it.
 * @param {{ name: string | null, svg: string }} picture
 * @returns {Promise<Message>} What the user is to be told.
 */
async function handOver({ name, svg }) {
  try {
    if (name) download(name, await pngOf(svg));
    // Safari takes the clipboard only at once, so the item is given a promise.
    else await navigator.clipboard.write([new ClipboardItem({ "image/png": pngOf(svg) })]);
    return { is: "confirm", text: name ? `Saved the picture as ${name}.` : "The picture has been copied." };
  } catch {
    const text = name ? "the browser could not make the picture" : "the browser would not copy the picture; choose Save picture";
    return { is: "complain", text };
  }
}
