// Two browser services that are built on callbacks, as promises for src/bin/app/studies/browser.rs.
{
  const BAND = 256;

  const filesUnder = async (entry) => {
    if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))]];
    const [reader, entries] = [entry.createReader(), []];
    // A folder is listed a hundred entries at a time.
    for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) entries.push(...batch);
    return (await Promise.all(entries.map(filesUnder))).flat();
  };

  globalThis.studyServices = {
    /** [path, file] for everything that was dropped, folders' contents included. */
    async droppedFiles({ items }) {
      const dropped = [...items].filter(({ kind }) => kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
      return (await Promise.all(dropped.map(([entry, file]) => (entry?.isDirectory ? filesUnder(entry) : [[file.name, file]])))).flat();
    },
    pathOf: (file) => file.webkitRelativePath || file.name,

    /** An SVG's width in pixels, and those pixels on white. Each band of rows is a task of its own. */
    async rasterise(svg, scale) {
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
      await image.decode();
      const [width, height, bands] = [image.width * scale, image.height * scale, []];
      const context = new OffscreenCanvas(width, BAND).getContext("2d", { willReadFrequently: true });
      context.fillStyle = "white";
      for (let top = 0; top < height; top += BAND) {
        await new Promise((resolve) => setTimeout(resolve));
        context.fillRect(0, 0, width, BAND);
        context.drawImage(image, 0, -top, width, height);
        bands.push(new Blob([context.getImageData(0, 0, width, Math.min(BAND, height - top)).data]));
      }
      return [width, new Blob(bands)];
    },
  };
}
